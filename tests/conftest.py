import os
from contextlib import suppress

import pytest
from django.core.cache import cache
from django.db import OperationalError, connection
from playwright.sync_api import expect

from tests.support.servers import Server
from tests.support.sockets import Socket
from tests.support.tables import FOURTH, NICKS, make_user

# Playwright runs an event loop on the test's thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def django_db_modify_db_settings_parallel_suffix():
    """No suffix: each worker has a data folder of its own, and its servers open the same file."""


def pytest_collection_modifyitems(config, items):
    """The run on PostgreSQL repeats only what depends on the tests' own database."""
    if os.environ.get("TEST_STACK") == "postgresql":
        items[:] = [item for item in items if _uses_database(item)]


def _uses_database(item):
    return item.get_closest_marker("django_db") or {"db", "transactional_db"} & {*item.fixturenames}


@pytest.fixture(scope="session", autouse=True)
def flush_with_retries():
    """Emptying PostgreSQL's tables after a test can deadlock with the jobs of a running server."""
    operations = type(connection.ops)
    flush = operations.execute_sql_flush

    def retrying_flush(*args):
        for _ in range(3):
            with suppress(OperationalError):
                return flush(*args)
        return flush(*args)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(operations, "execute_sql_flush", retrying_flush)
        yield


@pytest.fixture(autouse=True)
def fresh_limits():
    cache.clear()


@pytest.fixture
def users(db):
    return [make_user(nick) for nick in NICKS]


@pytest.fixture
def four(users):
    return [*users, make_user(FOURTH)]


@pytest.fixture(scope="module")
def server_options():
    """Override it in a module to change the server's timing or settings."""
    return {}


@pytest.fixture(scope="module")
def running_server(django_db_setup, server_options):
    with Server(**server_options) as server:
        yield server


@pytest.fixture
def server(running_server, transactional_db, settings):
    """A real daphne that shares the test's database, and must not log a traceback."""
    settings.TABLE_TIMING = running_server.settings["TABLE_TIMING"]
    logged = len(running_server.log)
    yield running_server
    assert "Traceback" not in running_server.log[logged:], running_server.log[logged:]


@pytest.fixture
def open_socket(server):
    opened = []

    def open_socket(path, user=None, *, on=server, **options):
        opened.append(Socket(on, path, user, **options))
        return opened[-1]

    yield open_socket
    for socket in opened:
        socket.close()


@pytest.fixture
def watch(open_socket):
    """Open a table's socket and wait for its first picture."""

    def watch(table, user=None, **options):
        socket = open_socket(f"/ws/table/{table.code}/", user, **options)
        socket.until(lambda: socket.seq >= 0)
        return socket

    return watch
