"""The way of a move: commands at live tables, and the writer that they share."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import (
    IntegrityError,
    InternalError,
    OperationalError,
    ProgrammingError,
    connection,
    transaction,
)
from django.utils import timezone

from games import tables
from games.engine import IllegalMoveError
from games.flow.commands import Intent, RefusedError, Request
from games.models import Incident, LoggedMove, Table
from games.tables import live, sql, storing, writer
from games.tables.live import LiveTable
from realtime.presence import Heartbeat
from tests.support.loops import all_at_once
from tests.support.servers import eventually
from tests.support.tables import (
    make_user,
    moves_of,
    pinned_deal,
    play,
    seated,
    set_deadline,
    with_computers,
)

DEAL = pinned_deal("lielais ends with 30")
MOVES = moves_of(DEAL)

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("statements")]


@pytest.fixture
def playing():
    trios = [[make_user(f"Nr{table}{seat}") for seat in range(3)] for table in range(3)]
    return [(seated(trio, DEAL), trio) for trio in trios]


@pytest.fixture(autouse=True)
def nothing_is_live(monkeypatch):
    live._tables.clear()
    monkeypatch.setattr(live, "_writer", writer.Writer(live._announce))


def as_read(table):
    """The process's live table, which knows the state as it is now and hears of no other's."""
    (known := LiveTable.of(table.pk)).state = state = tables.load(table.pk)
    known.version = state.version
    return known


def move(table, trio, number=0):
    """As its socket makes it."""
    seat, made = MOVES[number]
    return as_read(table).submit(Request(trio[seat].pk, 1 + number, Intent.MOVE, made))


class Follower(list):
    __hash__ = object.__hash__

    async def dispatch(self, message):
        self.append(message["state"])


def test_moves_that_come_together_are_stored_together(playing, statements):
    states = all_at_once(*(move(*each) for each in playing))
    together = ["BEGIN", "SELECT", "UPDATE", "INSERT", "COMMIT"]
    assert statements == [["WITH"] if connection.vendor == "postgresql" else together]
    assert states == [tables.load(table.pk) for table, _ in playing]
    assert Table.objects.filter(due_at__gt=timezone.now(), stage="deal").count() == 3
    logged = LoggedMove.objects.values_list("deal", "number", "seat", "move", "mover")
    assert list(logged) == [(s.deal_id, 1, MOVES[0][0], str(MOVES[0][1]), "person") for s in states]


@pytest.mark.parametrize(("busy_share", "waits"), [(-1, True), (1000, False)])
def test_only_a_busy_process_lets_a_move_wait_for_others(monkeypatch, busy_share, waits):
    monkeypatch.setattr(writer, "BUSY_SHARE", busy_share)
    monkeypatch.setattr(writer, "SAMPLE_SECONDS", 0)
    order = []

    async def first():
        await live._writer.gather()
        order.append("first")

    async def second():
        order.append("second")

    all_at_once(first(), second())
    assert order == (["second", "first"] if waits else ["first", "second"])


def test_clicks_that_cross_at_one_table_are_each_stored_at_the_first_try(playing, statements):
    table, trio = playing[0]
    seen = play(table, trio, MOVES)
    clicks = (Request(user.pk, seen.seq, Intent.READY) for user in trio)
    states = all_at_once(*map(as_read(table).submit, clicks))
    assert [state.stage for state in states] == ["result", "result", "deal"]
    assert len(statements) == 3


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
    monkeypatch.setattr(sql, "_SQLITE_AT_ONCE", at_once)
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
    def store_and_fail(*args, store=storing.store, **kwargs):
        with transaction.atomic():
            store(*args, **kwargs)
            raise OperationalError

    told, watched = Follower(), [as_read(table) for table, _ in playing]
    for table in watched:
        table.followers[told] = None
    with monkeypatch.context() as outage:
        outage.setattr(storing, "store", store_and_fail)
        answers = all_at_once(*(move(*each) for each in playing))
    assert [type(answer) for answer in answers] == [OperationalError] * 3
    assert (told, LoggedMove.objects.count()) == ([], 0)
    all_at_once(*(move(*each) for each in playing))
    assert (told, LoggedMove.objects.count()) == ([tables.load(t.pk) for t, _ in playing], 3)


def test_a_socket_that_goes_in_mid_batch_spoils_no_move_and_repeats_none(playing, monkeypatch):
    leaver, again, other = move(*playing[0]), move(*playing[0]), move(*playing[1])
    is_storing, has_gone = threading.Event(), threading.Event()

    def store_slowly(*args, store=storing.store, **kwargs):
        is_storing.set()
        assert has_gone.wait(20)
        return store(*args, **kwargs)

    async def go_and_come_back():
        task = asyncio.ensure_future(leaver)
        await asyncio.to_thread(is_storing.wait, 20)
        task.cancel()
        has_gone.set()
        return await again

    monkeypatch.setattr(storing, "store", store_slowly)
    _, state = all_at_once(go_and_come_back(), other)
    assert state == tables.load(playing[1][0].pk)
    assert [tables.load(table.pk).deal.move_count for table, _ in playing] == [1, 1, 0]
    assert LoggedMove.objects.count() == 2


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL groups its commits itself")
def test_a_deals_end_shares_its_commit_with_other_tables_moves(playing, statements):
    play(*playing[0], MOVES[:-1])
    ended, _ = all_at_once(move(*playing[0], len(MOVES) - 1), move(*playing[1]))
    assert ended.stage == "result"
    assert [call.count("COMMIT") for call in statements] == [1]


def test_a_card_takes_one_call_and_no_read(playing, statements):
    first = len(DEAL.bids) + len(DEAL.buried)
    play(*playing[0], MOVES[:first])
    all_at_once(*(move(*playing[0], number) for number in range(first, len(MOVES) - 1)))
    one = ["WITH"] if connection.vendor == "postgresql" else ["BEGIN", "UPDATE", "INSERT", "COMMIT"]
    assert statements == [one] * len(MOVES[first:-1])


def test_a_rated_deals_end_takes_one_call_and_a_fixed_number_of_statements(playing, statements):
    play(*playing[0], MOVES[:-1])
    [state] = all_at_once(move(*playing[0], len(MOVES) - 1))
    assert any(state.ratings.changes)
    assert [len(call) for call in statements] == [16]


def test_an_illegal_move_is_judged_once_and_costs_one_read(playing, statements, monkeypatch):
    (table, trio), judged = playing[0], []
    monkeypatch.setattr(live, "judge", lambda *a, judge=live.judge: judged.append(1) or judge(*a))
    out_of_turn = Request(trio[MOVES[1][0]].pk, 1, Intent.MOVE, MOVES[0][1])
    [refusal] = all_at_once(as_read(table).submit(out_of_turn))
    assert isinstance(refusal, IllegalMoveError)
    assert (judged, statements) == ([1], [["SELECT"]])


@pytest.fixture
def steady(monkeypatch):
    monkeypatch.setattr(Heartbeat, "is_steady", True)


async def timed_out(known):
    known.time_out()
    while known._is_timing_out:
        await asyncio.sleep(0.01)


def test_a_computers_move_is_stored_as_a_click_is(users, statements, steady):
    table = with_computers(users[0], DEAL, seat=DEAL.forehand)
    tables.act(table.pk, Request(users[0].pk, tables.load(table.pk).seq, Intent.READY))
    play(table, {DEAL.forehand: users[0]}, MOVES[:1])
    set_deadline(table, 0)
    all_at_once(timed_out(as_read(table)))
    assert LoggedMove.objects.last().mover == "computer"
    assert len(statements) == 1


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one lock for all")
def test_a_held_table_holds_up_no_other_and_costs_its_player_nothing(playing, steady):
    table, trio = playing[0]
    set_deadline(table, 0)
    held, changes = as_read(table), [move(table, trio), move(*playing[1])]
    with transaction.atomic():
        Table.objects.select_for_update().get(pk=table.pk)
        failure, state = all_at_once(*changes)
    assert (type(failure), state.deal.move_count) == (OperationalError, 1)
    all_at_once(timed_out(held))
    assert tables.load(table.pk).due_at > timezone.now().timestamp() + 20
    assert not Incident.objects.exists()


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one lock for all")
def test_a_move_that_waits_for_the_same_move_from_another_process_counts_once(playing, statements):
    repeated = move(*playing[0])
    with ThreadPoolExecutor(1) as thread, transaction.atomic():
        state = play(*playing[0], MOVES[:1])
        answers = thread.submit(all_at_once, repeated)
        eventually(lambda: statements)
    assert isinstance(answers.result()[0], RefusedError)
    assert (tables.load(playing[0][0].pk), LoggedMove.objects.count()) == (state, 1)
