import gc
import os
import random

import pytest
import time_machine
from django.core.cache import cache
from django.db import connection, connections
from django.test import TransactionTestCase
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from playwright.sync_api import expect

from realtime import database
from tests.support.database import empty_tables
from tests.support.servers import SharedServer
from tests.support.sockets import Socket
from tests.support.tables import FOURTH, NICKS, make_user

# Playwright runs an event loop on the test's thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
expect.set_options(timeout=20_000)

_shared_server = SharedServer()


@pytest.fixture(scope="session")
def django_db_modify_db_settings_parallel_suffix():
    """No suffix: each worker has a data folder of its own, and its servers open the same file."""


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    # The run on PostgreSQL repeats only what depends on the tests' own database.
    if os.environ.get("TEST_STACK") == "postgresql":
        items[:] = [item for item in items if _uses_database(item)]
    # pytest-django sorts after this, and keeps the order within each of its groups.
    items.sort(key=_server_order)
    return (yield)


def pytest_collection_finish():
    # What is loaded by now stays to the end, so the garbage collector need not walk it.
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    """A server's jobs would meddle with the data of a test that expects none."""
    try:
        return (yield)
    finally:
        if nextitem and not _uses_server(nextitem):
            _shared_server.stop()


def _uses_database(item):
    return item.get_closest_marker("django_db") or {"db", "transactional_db"} & {*item.fixturenames}


def _uses_server(item):
    return "shared_server" in item.fixturenames


def _server_order(item):
    """Tests that can share a server follow each other, and so do those that share a browser."""
    if not _uses_server(item):
        return 3
    if "browser" in item.fixturenames:
        return 0
    return 2 if hasattr(item.module, "server_options") else 1


@pytest.fixture(scope="session", autouse=True)
def quick_flush():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", staticmethod(empty_tables))
        yield


@pytest.fixture(autouse=True)
def fresh_limits():
    cache.clear()


@pytest.fixture(autouse=True)
def seeded_shuffles(request, monkeypatch):
    """In its own process, a test is dealt the same cards in every run."""
    rng = random.Random(request.node.name)
    monkeypatch.setattr("games.tables.judging.new_seed", lambda: rng.randbytes(32).hex())


@pytest.fixture
def now(db):
    """A stopped clock, which the test moves."""
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


@pytest.fixture
def statements(monkeypatch):
    """Of each call on a database thread, which then gives its connection back."""
    calls, run = [], database._run

    def watched(call):
        try:
            with CaptureQueriesContext(connections["default"]) as queries:
                return run(call)
        finally:
            calls.append([query["sql"].split()[0] for query in queries])
            connection.close()

    monkeypatch.setattr(database, "_run", watched)
    return calls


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


@pytest.fixture(scope="session")
def shared_server(django_db_setup):
    yield _shared_server
    _shared_server.stop()


@pytest.fixture
def server(shared_server, server_options, transactional_db, settings):
    """A real daphne that shares the test's database, and must not log a traceback."""
    server = shared_server.with_options(server_options)
    settings.TABLE_TIMING = server.settings["TABLE_TIMING"]
    logged = len(server.log)
    yield server
    assert "Traceback" not in server.log[logged:], server.log[logged:]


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
