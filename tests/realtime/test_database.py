"""Tables that change at the same moment."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from functools import partial
from unittest.mock import AsyncMock

import pytest
from django.db import (
    DatabaseError,
    IntegrityError,
    InternalError,
    OperationalError,
    ProgrammingError,
    connection,
    transaction,
)
from django.db.models.expressions import RawSQL
from django.db.utils import ConnectionHandler
from django.utils import timezone

from accounts.models import User
from games import jobs, tables
from games.consumers.follower import TableFollower
from games.flow.commands import Intent, RefusedError, Request
from games.models import LoggedMove, Table
from games.tables import batch, live
from notifications.push.outbox import deliveries_due
from realtime import database
from realtime.database import one_writer, polling
from tests.support.servers import eventually
from tests.support.tables import make_user, moves_of, pinned_deal, play, seated
from zolesite.config import services

DEAL = pinned_deal("lielais ends with 30")
MOVES = moves_of(DEAL)

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("statements")]


@pytest.fixture
def playing():
    trios = [[make_user(f"Nr{table}{seat}") for seat in range(3)] for table in range(3)]
    return [(seated(trio, DEAL), trio) for trio in trios]


def move(table, trio, number=0):
    """As its socket makes it."""
    seat, made = MOVES[number]
    request = Request(trio[seat].pk, 1 + number, Intent.MOVE, made)
    return live.submit(table.pk, request, tables.load(table.pk))


def all_at_once(*work):
    async def gathered():
        return await asyncio.gather(*work, return_exceptions=True)

    # On a thread, as Playwright may have an event loop running on this one.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, gathered()).result()


def test_moves_that_come_together_are_stored_together(playing, statements):
    states = all_at_once(*(move(*each) for each in playing))
    together = ["BEGIN", "SELECT", "UPDATE", "INSERT", "COMMIT"]
    assert statements == [["WITH"] if connection.vendor == "postgresql" else together]
    assert states == [tables.load(table.pk) for table, _ in playing]
    assert Table.objects.filter(due_at__gt=timezone.now(), stage="deal").count() == 3
    logged = LoggedMove.objects.values_list("deal", "number", "seat", "move", "mover")
    assert list(logged) == [(s.deal_id, 1, MOVES[0][0], str(MOVES[0][1]), "person") for s in states]


def test_clicks_that_cross_at_one_table_are_each_stored_at_the_first_try(playing, statements):
    table, trio = playing[0]
    seen = play(table, trio, MOVES)
    clicks = (Request(user.pk, seen.seq, Intent.READY) for user in trio)
    states = all_at_once(*(live.submit(table.pk, click, seen) for click in clicks))
    assert [state.stage for state in states] == ["result", "result", "deal"]
    assert len(statements) == 3
    assert not any("SELECT" in call for call in statements)


def test_a_move_from_an_outdated_state_is_judged_against_the_stored_one(playing):
    table, trio = playing[0]
    repeated, next_one = move(table, trio), move(table, trio, 1)
    play(table, trio, MOVES[:1])
    refusal, state = all_at_once(repeated, next_one)
    assert isinstance(refusal, RefusedError)
    assert (state.deal.move_count, LoggedMove.objects.count()) == (2, 2)


@pytest.mark.parametrize("at_once", [2, 100])
def test_an_outdated_move_in_a_batch_is_not_stored_and_the_others_are(
    playing, monkeypatch, at_once
):
    monkeypatch.setattr(batch, "_SQLITE_AT_ONCE", at_once)
    moves = [move(*each) for each in playing]
    ahead = play(*playing[1], MOVES[:2])
    first, refusal, last = all_at_once(*moves)
    assert isinstance(refusal, RefusedError)
    assert [tables.load(table.pk) for table, _ in playing] == [first, ahead, last]
    assert LoggedMove.objects.count() == 4


def test_one_tables_changes_keep_their_order(playing):
    states = all_at_once(*(move(*playing[0], number) for number in range(8)))
    assert [state.deal.move_count for state in states] == list(range(1, 9))


def test_one_tables_failed_write_or_refusal_fails_no_others(playing):
    (broken, _), good = playing[1], playing[2]
    LoggedMove.objects.create(deal_id=tables.load(broken.pk).deal_id, number=1, seat=0)
    answers = all_at_once(move(*good), move(*playing[1]), move(*playing[0], 3))
    assert [type(answer) for answer in answers[1:]] == [IntegrityError, RefusedError]
    assert [tables.load(table.pk).deal.move_count for table, _ in playing] == [0, 0, 1]
    assert answers[0] == tables.load(good[0].pk)


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite's triggers cannot do this")
@pytest.mark.parametrize(
    ("cause", "error"),
    [
        ("raise_exception", ProgrammingError),
        ("deadlock_detected", OperationalError),
        ("data_corrupted", InternalError),
    ],
)
def test_nor_does_a_write_that_fails_in_an_unforeseen_way(playing, cause, error):
    with connection.cursor() as cursor:
        cursor.execute(f"""
            CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE {cause}; END';
            CREATE TRIGGER fail BEFORE UPDATE ON games_table
            FOR EACH ROW WHEN (OLD.id = {playing[1][0].pk}) EXECUTE FUNCTION fail()
        """)
        try:
            answers = all_at_once(*(move(*each) for each in playing))
        finally:
            cursor.execute("DROP FUNCTION fail CASCADE")
    assert isinstance(answers[1], error)
    assert [tables.load(table.pk).deal.move_count for table, _ in playing] == [1, 0, 1]


def test_a_batch_that_meets_an_outage_tells_nobody_and_can_be_sent_again(playing, monkeypatch):
    def store_and_fail(*args, store=batch.store, **kwargs):
        with transaction.atomic():
            store(*args, **kwargs)
            raise OperationalError

    told = []
    monkeypatch.setattr(live, "send_change", lambda table_id, *rest: told.append(table_id))
    with monkeypatch.context() as outage:
        outage.setattr(batch, "store", store_and_fail)
        answers = all_at_once(*(move(*each) for each in playing))
    assert [type(answer) for answer in answers] == [OperationalError] * 3
    assert (told, LoggedMove.objects.count()) == ([], 0)
    all_at_once(*(move(*each) for each in playing))
    assert (told, LoggedMove.objects.count()) == ([table.pk for table, _ in playing], 3)


def test_a_socket_that_goes_in_mid_batch_spoils_no_move_and_repeats_none(playing, monkeypatch):
    leaver, again, other = move(*playing[0]), move(*playing[0]), move(*playing[1])
    is_storing, has_gone = threading.Event(), threading.Event()

    def store_slowly(*args, store=batch.store, **kwargs):
        is_storing.set()
        assert has_gone.wait(20)
        return store(*args, **kwargs)

    async def go_and_come_back():
        task = asyncio.ensure_future(leaver)
        await asyncio.to_thread(is_storing.wait, 20)
        task.cancel()
        has_gone.set()
        return await again

    monkeypatch.setattr(batch, "store", store_slowly)
    _, state = all_at_once(go_and_come_back(), other)
    assert state == tables.load(playing[1][0].pk)
    assert [tables.load(table.pk).deal.move_count for table, _ in playing] == [1, 1, 0]
    assert LoggedMove.objects.count() == 2


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has threads for both")
def test_moves_go_ahead_of_other_calls_but_not_for_ever(monkeypatch):
    """As on a slow disk, where the next move has always come by the end of a commit."""

    def commits_during(calls):
        commits, done = [], []

        async def keep_moving():
            while len(done) < calls:
                await database.in_shared_commit(lambda: commits.append(len(done)))

        async def ask():
            await database.in_database(done.append, None)

        all_at_once(keep_moving(), keep_moving(), *(ask() for _ in range(calls)))
        return sorted(set(commits))

    monkeypatch.setattr(one_writer, "BATCH_SECONDS", 60)
    monkeypatch.setattr(one_writer, "GIVE_WAY_SECONDS", 60)
    assert commits_during(20)[0] == 1
    monkeypatch.setattr(one_writer, "GIVE_WAY_SECONDS", 0)
    assert commits_during(20) == [20]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL groups its commits itself")
def test_changes_share_one_commit_which_waits_for_the_disk(playing):
    def visible_elsewhere():
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(LoggedMove.objects.count).result()

    def synchronous():
        return connection.cursor().execute("PRAGMA synchronous").fetchone()[0]

    table, trio = playing[0]
    changes = [partial(play, table, trio, MOVES[:1]), visible_elsewhere, synchronous]
    answers = all_at_once(*map(database.in_shared_commit, changes))
    assert (answers[1:], LoggedMove.objects.count()) == ([0, 2], 1)


def test_an_operator_can_trade_the_wait_for_the_disk_for_speed(monkeypatch, tmp_path):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.setenv("ZOLE_SQLITE_SYNC", "normal")
    with closing(ConnectionHandler({"default": services.database(tmp_path)})["default"]) as own:
        assert own.cursor().execute("PRAGMA synchronous").fetchone() == (1,)


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one lock for all")
def test_a_table_that_waits_for_a_lock_holds_up_no_other(playing):
    other_has_moved, other = threading.Event(), move(*playing[1])

    async def move_and_tell():
        await other
        other_has_moved.set()

    changes = [move(*playing[0]), move_and_tell()]
    with ThreadPoolExecutor(1) as thread, transaction.atomic():
        Table.objects.select_for_update().get(pk=playing[0][0].pk)
        thread.submit(all_at_once, *changes)
        assert other_has_moved.wait(20)
    assert LoggedMove.objects.count() == 2


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one lock for all")
def test_a_move_that_waits_for_the_same_move_from_another_process_counts_once(playing):
    def someone_waits():
        waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted"
        return connection.cursor().execute(waiting).fetchone()[0]

    repeated = move(*playing[0])
    with ThreadPoolExecutor(1) as thread, transaction.atomic():
        state = play(*playing[0], MOVES[:1])
        answers = thread.submit(all_at_once, repeated)
        eventually(someone_waits)
    assert isinstance(answers.result()[0], RefusedError)
    assert (tables.load(playing[0][0].pk), LoggedMove.objects.count()) == (state, 1)


def test_only_a_socket_whose_broadcast_stays_away_is_told_to_reload(playing, monkeypatch):
    table, _ = playing[0]
    stale = tables.load(table.pk).version - 1
    served, missed = (AsyncMock(table_id=table.pk, version=stale) for _ in range(2))

    async def read_just_ahead_of_the_broadcast(*args):
        versions = await database.in_database(*args)
        asyncio.get_running_loop().call_later(0.05, setattr, served, "version", stale + 1)
        return versions

    monkeypatch.setattr(TableFollower, "open_sockets", lambda: [served, missed])
    monkeypatch.setattr(jobs, "in_database", read_just_ahead_of_the_broadcast)
    assert all_at_once(jobs.catch_up_sockets()) == [None]
    assert (served.dispatch.call_count, missed.dispatch.call_count) == (0, 1)


def banned(now):
    return User.objects.filter(banned_until__gt=now)


def named_anna(now):
    return User.objects.filter(username="Anna", date_joined__lte=now)


def test_a_query_that_is_built_once_still_follows_the_clock(users):
    assert all_at_once(polling.any_now(banned)) == [False]
    User.objects.update(banned_until=timezone.now() + timedelta(hours=1))
    assert all_at_once(polling.any_now(banned)) == [True]
    User.objects.update(banned_until=timezone.now())
    assert all_at_once(polling.any_now(banned)) == [False]


def test_polls_that_come_together_share_a_statement(users, statements):
    answers = all_at_once(*map(polling.any_now, (banned, named_anna, banned, named_anna)))
    assert answers == [False, True, False, True]
    assert statements == [["SELECT"]]


def test_a_broken_poll_fails_only_whoever_asked_it(users, caplog):
    def broken(now):
        return User.objects.filter(pk__in=RawSQL("SELECT id FROM nowhere", []))

    failure, *others = all_at_once(*map(polling.any_now, (broken, named_anna, banned)))
    assert isinstance(failure, DatabaseError)
    assert others == [True, False]
    assert "Background work failed" not in caplog.text


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one lock for all")
def test_a_locked_table_holds_up_only_whoever_polls_it(users):
    answered = threading.Event()

    async def ask_about_anna():
        found = await polling.any_now(named_anna)
        answered.set()
        return found

    with ThreadPoolExecutor(1) as thread, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("LOCK TABLE notifications_delivery")
        answers = thread.submit(all_at_once, polling.any_now(deliveries_due), ask_about_anna())
        assert answered.wait(20)
        assert not answers.done()
    assert answers.result() == [False, True]


@pytest.mark.parametrize("count", [0, 1, 2])
def test_listed_keys_find_the_same_rows_as_plain_ones(users, count):
    User.objects.filter(pk=users[0].pk).update(username='a"b,{c}\\')
    wanted = list(User.objects.order_by("pk")[:count])
    for field in ("pk", "username"):
        keys = polling.listed({getattr(user, field) for user in wanted})
        assert list(User.objects.filter(**{f"{field}__in": keys}).order_by("pk")) == wanted
