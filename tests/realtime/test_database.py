"""Tables that change at the same moment."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import IntegrityError, connection, transaction

from games import tables
from games.flow.commands import Intent, RefusedError, Request
from games.models import LoggedMove, Table
from realtime import database
from tests.support.tables import make_user, moves_of, pinned_deal, seated

DEAL = pinned_deal("lielais ends with 30")
MOVES = moves_of(DEAL)

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def playing():
    trios = [[make_user(f"Nr{table}{seat}") for seat in range(3)] for table in range(3)]
    return [(seated(trio, DEAL), trio) for trio in trios]


def move(table, trio, number=0):
    seat, made = MOVES[number]
    request = Request(trio[seat].pk, 1 + number, Intent.MOVE, made)
    return table.pk, partial(tables.act, table.pk, request)


def all_at_once(*changes):
    def closing(change):
        try:
            return change()
        finally:
            if connection.vendor == "postgresql":
                connection.close()

    async def gathered():
        work = (database.change_table(pk, partial(closing, change)) for pk, change in changes)
        return await asyncio.gather(*work, return_exceptions=True)

    # On a thread, as Playwright may have an event loop running on this one.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, gathered()).result()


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

    answers = all_at_once(move(*playing[0]), (-1, visible_elsewhere), (-2, synchronous))
    assert (answers[1:], LoggedMove.objects.count()) == ([0, 2], 1)


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one lock for all")
def test_a_table_that_waits_for_a_lock_holds_up_no_other(playing):
    other_has_moved = threading.Event()
    table_id, change = move(*playing[1])
    changes = [move(*playing[0]), (table_id, lambda: change() and other_has_moved.set())]
    with ThreadPoolExecutor(1) as thread, transaction.atomic():
        Table.objects.select_for_update().get(pk=playing[0][0].pk)
        thread.submit(all_at_once, *changes)
        assert other_has_moved.wait(20)
    assert LoggedMove.objects.count() == 2
