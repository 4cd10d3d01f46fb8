import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection, connections, transaction
from django.db.utils import ConnectionHandler

from accounts.models import User
from realtime import database
from tests.support.loops import all_at_once
from zolesite.config import services

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has threads for both")
@pytest.mark.parametrize(("head_start", "order"), [(60, ["move", "page"]), (0, ["page", "move"])])
def test_a_move_goes_ahead_of_other_calls_but_not_for_ever(monkeypatch, head_start, order):
    monkeypatch.setattr(database, "HEAD_START_SECONDS", head_start)
    is_busy, all_have_asked, done = threading.Event(), threading.Event(), []

    async def ask():
        slow = asyncio.ensure_future(
            database.in_database(lambda: is_busy.set() or all_have_asked.wait(20))
        )
        await asyncio.to_thread(is_busy.wait, 20)
        page = database.in_database(done.append, "page")
        move = database.in_database_first(done.append, "move")
        await asyncio.gather(slow, page, move, asyncio.to_thread(all_have_asked.set))

    all_at_once(ask())
    assert done == order


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one lock for all")
def test_a_sweep_steps_over_a_row_that_is_held(users):
    def sweep():
        for user in users:
            with database.unless_locked():
                User.objects.filter(pk=user.pk).update(email="swept@example.org")
        connections.close_all()

    with ThreadPoolExecutor(1) as thread, transaction.atomic():
        User.objects.select_for_update().get(pk=users[1].pk)
        thread.submit(sweep).result(20)
    assert set(User.objects.filter(email="swept@example.org")) == {users[0], users[2]}


@pytest.mark.parametrize(("choice", "synchronous"), [("", 2), ("normal", 1)])
def test_a_commit_waits_for_the_disk_unless_the_operator_says_not(
    monkeypatch, tmp_path, choice, synchronous
):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.setenv("ZOLE_SQLITE_SYNC", choice)
    with closing(ConnectionHandler({"default": services.database(tmp_path)})["default"]) as own:
        assert own.cursor().execute("PRAGMA synchronous").fetchone() == (synchronous,)
