import logging

import pytest


@pytest.fixture(autouse=True)
def no_logged_errors(caplog):
    """Views and button handlers have no caller to raise to, so their failures are only logged."""
    yield
    failures = [r for r in caplog.get_records("call") if r.levelno >= logging.WARNING]
    assert not failures, failures[0].getMessage()
