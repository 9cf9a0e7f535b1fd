"""Writes the table of docs/validation.md.

CCC_REFERENCE_DIR=... python -m tests.reference.validation
"""

from collections import defaultdict
from pathlib import Path

import ccc_widgets as cw
from tests.reference import comparisons, published

PAGE = Path(__file__).parents[2] / "docs" / "validation.md"
HEADING = "## Results\n"


def lin(case):
    ours = cw.lin_ccc(*published.pairs_of(case))
    yield "Lin's CCC", ours.value, case["results"]["ccc"]
    yield from comparisons.ends("Lin's CCC", ours, case["results"]["ci"])


def king(case):
    delta = case["params"]["delta"]
    ours = cw.king_ccc(*published.pairs_of(case), delta)
    yield f"King's CCC, δ = {delta:g}", ours.value, case["results"]["ccc"]


def concordance_cases():
    for file, prefix, compare in (
        ("lin_ccc.json", "DescTools_z-transform_95", lin),
        ("king_ccc.json", "cccrm", king),
    ):
        for case in published.reference(file)["cases"]:
            if "results" in case and comparisons.method_of(case).startswith(prefix):
                yield case, compare


def difference(row):
    _, ours, theirs = row
    return abs(ours - theirs) / abs(theirs) if abs(theirs) > 1e-11 else abs(ours - theirs)


def main():
    if published.FOLDER is None:
        raise SystemExit("Set CCC_REFERENCE_DIR to the folder of the published data and results.")
    lines, count, failures = defaultdict(list), 0, []
    for case, compare in (*concordance_cases(), *comparisons.all_cases()):
        rows = list(compare(case))
        count += len(rows)
        failures += [(case["id"], row) for row in rows if not comparisons.agrees(case, *row[1:])]
        (statistic, ours, theirs), worst = rows[0], max(map(difference, rows))
        name, _, method = case["id"].partition("/")
        lines[name].append(
            f"| {name} | {statistic} | {ours:.8g} | {theirs:.8g} | {case['peer']} `{method}` "
            f"| {len(rows)} | {'< 1e-12' if worst < 1e-12 else f'{worst:.0e}'} |"
        )
    if failures:
        raise SystemExit(f"These values disagree: {failures}")
    table = [
        f"All {count:,} values agree with the peer's, within the tolerance recorded for each case.",
        "",
        "| Data set | Statistic | Ours | Peer's | Peer and case | Values | Largest difference |",
        "| --- | --- | ---: | ---: | --- | ---: | ---: |",
        *(line for group in lines.values() for line in group),
    ]
    introduction = PAGE.read_text(encoding="utf-8").partition(HEADING)[0]
    PAGE.write_text("\n".join([introduction + HEADING, *table, ""]), encoding="utf-8")


if __name__ == "__main__":
    main()
