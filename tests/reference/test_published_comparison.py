"""The method-comparison statistics against R's packages on published data."""

import pytest

from tests.reference import comparisons, published

CASES = list(comparisons.all_cases()) if published.FOLDER else []


@published.needed
@pytest.mark.parametrize(("case", "compare"), CASES, ids=[case["id"] for case, _ in CASES])
def test_agrees_with_the_peer(case, compare):
    rows = list(compare(case))
    assert rows
    assert [row for row in rows if not comparisons.agrees(case, *row[1:])] == []
