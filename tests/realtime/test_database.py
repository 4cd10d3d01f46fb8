"""Tables that change at the same moment."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

import pytest
from django.db import IntegrityError, connection, connections, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from games import tables
from games.flow.commands import Intent, RefusedError, Request
from games.models import LoggedMove, Table
from games.tables import live
from realtime import database
from realtime.database import polling
from tests.support.tables import make_user, moves_of, pinned_deal, play, seated

DEAL = pinned_deal("lielais ends with 30")
MOVES = moves_of(DEAL)

pytestmark = pytest.mark.django_db(transaction=True)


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


@pytest.fixture(autouse=True)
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


def test_an_outdated_move_in_a_batch_is_not_stored_and_the_others_are(playing):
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


def test_a_query_that_is_built_once_still_follows_the_clock(users):
    def banned(now):
        return User.objects.filter(banned_until__gt=now)

    assert not polling.any_now(banned)
    User.objects.update(banned_until=timezone.now() + timedelta(hours=1))
    assert polling.any_now(banned)
    User.objects.update(banned_until=timezone.now())
    assert not polling.any_now(banned)


@pytest.mark.parametrize("count", [0, 1, 2])
def test_listed_keys_find_the_same_rows_as_plain_ones(users, count):
    User.objects.filter(pk=users[0].pk).update(username='a"b,{c}\\')
    wanted = list(User.objects.order_by("pk")[:count])
    for field in ("pk", "username"):
        keys = polling.listed({getattr(user, field) for user in wanted})
        assert list(User.objects.filter(**{f"{field}__in": keys}).order_by("pk")) == wanted
