"""What a table costs to draw and to keep. test_live.py counts a move's statements."""

import random
import time
from dataclasses import replace
from fractions import Fraction

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from msgspec import structs

from accounts.models import User
from games import tables
from games.board import board
from games.board.chat import ChatLog, Line
from games.board.counter import counter
from games.board.perspective import perspective
from games.engine import Action, Move
from games.tables import stored_state
from lobby.listing import load_listing
from realtime import regions
from realtime.viewers import Viewer
from tests.support.sockets import play_through
from tests.support.tables import (
    deal_again,
    make_user,
    moves_of,
    pinned_deal,
    play,
    seated,
)
from tournaments.online.own_entry import OwnEntry
from tournaments.pages.regions import Figures, SeatRow, StandingRow, TableCard

DEAL = pinned_deal("lielais ends with 30")
MOVES = moves_of(DEAL)
# From here to the last but one, a move is a card and nothing more.
FIRST_CARD = len(DEAL.bids) + len(DEAL.buried)
THROWN_IN = [(DEAL.forehand, Move(Action.BID, "zole")), (DEAL.forehand, Move(Action.CONCEDE))]


def tournament_regions():
    for name, number in (("<A & 'co'>", 1), ("", 0), ("Ольга", 21)):
        figures = (Figures.of(Fraction(number, 2), -number), Figures.of(None, number))
        seats = (SeatRow(name, bool(number), figures),)
        yield from (*figures, *seats)
        # A stencil leaves it to the browser to encode a nick in a link.
        yield StandingRow(str(number), name or "Anna", not name, "playing", figures)
        yield TableCard(number + 1, seats, number, 24, False, "/table/ABCDEF/", True)
        yield OwnEntry("ABCDEF", "free", bool(number), "UVWXYZ", number)


def statements(action, *args):
    with CaptureQueriesContext(connection) as queries:
        action(*args)
    verbs = [query["sql"].split()[0] for query in queries]
    return [verb for verb in verbs if verb in ("SELECT", "INSERT", "UPDATE", "DELETE", "WITH")]


def test_the_200th_deal_costs_no_more_than_the_first(users):
    table = seated(users, DEAL)
    first = len(statements(play, table, users, MOVES))
    sizes = {}
    for number in range(2, 200):
        deal_again(table, users, DEAL)
        sizes[number] = len(stored_state.encode(play(table, users, THROWN_IN)))
    deal_again(table, users, DEAL)
    assert len(statements(play, table, users, MOVES)) <= first
    assert tables.load(table.pk).tally.deals == 200
    # Only the totals have grown, by a few digits.
    assert sizes[199] < sizes[10] + 100


def test_a_move_is_one_frame_to_each_seat(users, watch):
    table = seated(users, DEAL)
    sockets = [watch(table, user) for user in users]
    for socket in sockets:
        socket.settle()
        socket.frames.clear()
    play_through(sockets, MOVES)
    for socket in sockets:
        socket.settle()
        frames = [frame for frame in socket.frames if frame.startswith("<i ")]
        assert len(frames) == len(socket.frames) - 2 == len(MOVES)
        assert sum(map(len, frames)) / len(frames) < 4000


def test_drawing_a_table_takes_no_query(users, django_assert_num_queries):
    state = play(seated(users, DEAL), users, MOVES[:10])
    with django_assert_num_queries(0):
        view = perspective("ABCDEF", state, Viewer(users[0].pk), tables.timing(), time.time())
        assert regions.Screen("lv").changes(board(view))


def test_the_lobbys_queries_do_not_grow_with_the_site(users):
    seated(users)
    quiet = statements(load_listing, [users[0].pk])
    for number in range(10):
        seated([make_user(f"Nr{number}{seat}") for seat in range(1 + number % 3)])
    everyone = [user.pk for user in User.objects.all()]
    assert statements(load_listing, everyone) == quiet


@pytest.mark.parametrize("language", ["lv", "ru"])
def test_a_filled_stencil_is_what_the_template_would_give(users, language):
    table, rng, checked = seated(users, DEAL), random.Random(1), set()
    for move in MOVES:
        state = play(table, users, [move])
        names = [replace(who, name=f"<{who.name} & 'co'>") for who in state.seats]
        state, viewer = replace(state, seats=tuple(names)), Viewer(rng.choice(users).pk)
        view = perspective(table.code, state, viewer, tables.timing(), time.time())
        drawn = board(view)
        for region in (
            *drawn.values(),
            *drawn["last_trick"].plays,
            *drawn["sheet"].lines,
            counter(structs.replace(view, is_solo=True)),
            ChatLog(
                (Line(names[0].name, "{0} <b>", "", None),) * rng.randrange(3), rng.random() < 0.5
            ),
        ):
            if region.blanks:
                assert region.html(language) == regions._render(region, language)
                checked.add(type(region))
    for region in tournament_regions():
        assert region.html(language) == regions._render(region, language)
        checked.add(type(region))
    assert checked == {kind for kind in regions.Region.__subclasses__() if kind.blanks}


def test_the_state_that_sockets_share_is_what_another_process_would_read(users):
    table = seated(users, DEAL)
    for move in MOVES:
        state = play(table, users, [move])
        assert repr(stored_state.decode(stored_state.encode(state))) == repr(state)
