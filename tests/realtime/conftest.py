import pytest
from django.db import connection, connections
from django.test.utils import CaptureQueriesContext

from realtime import database


@pytest.fixture
def statements(monkeypatch):
    """Of each call on a database thread, which then gives its connection back."""
    calls, run = [], database.faults.reporting_faults

    def watched(call):
        try:
            with CaptureQueriesContext(connections["default"]) as queries:
                return run(call)
        finally:
            calls.append([query["sql"].split()[0] for query in queries])
            connection.close()

    for runner in (database.one_writer, database.side_by_side):
        monkeypatch.setattr(runner, "reporting_faults", watched)
    return calls
