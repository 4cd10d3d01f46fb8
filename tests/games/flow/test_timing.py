"""What spares a player waiting: the last trick, the claim and the quick pace."""

import random
import time
from dataclasses import replace

import pytest
import time_machine

from games import tables
from games.engine import DECK, Action, Deal, Move, Rules, deal_from
from games.flow.commands import RefusedError
from games.flow.state import Stage
from games.flow.timing import Timing
from games.models import DealRecord, Incident, LoggedMove
from tests.support.tables import (
    click,
    moves_of,
    pinned_deal,
    play,
    run_out,
    seated,
    with_computers,
)

DEAL = pinned_deal("lielais ends with 30")
MOVES = moves_of(DEAL)
ALL_TRUMPS = Deal(Rules.PM, 0, (DECK[:8], DECK[8:16], DECK[16:24]), DECK[24:])
ZOLE = Move(Action.BID, "zole")


def test_the_last_trick_plays_itself_and_nobody_is_blamed(users):
    table = seated(users, DEAL)
    state = play(table, users, MOVES[:-3])
    assert tables.timing().clock(state) is None
    with time_machine.travel(began := time.time(), tick=False) as traveller:
        for _ in range(3):
            state = run_out(table, traveller)
        assert time.time() - began < 3
    assert state.deal == DEAL
    assert LoggedMove.objects.filter(mover="table").count() == 3
    assert not Incident.objects.exists()


def test_a_click_that_comes_too_late_to_matter_is_not_complained_of(users, watch):
    table = seated(users, DEAL)
    seq = play(table, users, MOVES[:-2]).seq
    seat, move = MOVES[-3]
    socket = watch(table, users[seat])
    socket.click("move", move=str(move), seq=seq - 1)
    socket.click("ready", seq=0, automatic=True)
    socket.settle()
    assert not socket.text("socket-notice")
    socket.click("ready", seq=0)
    socket.settle()
    assert socket.text("socket-notice")


def test_a_claim_is_recorded_as_played_out(users):
    table = seated(users, ALL_TRUMPS)
    click(table, users[0], "move", ZOLE)
    for defender in users[1:]:
        with pytest.raises(RefusedError):
            click(table, defender, "claim")
    state = click(table, users[0], "claim")
    assert (state.stage, state.claimed_tricks) == (Stage.RESULT, 8)
    row = DealRecord.objects.get()
    assert (len(row.restore().deal.plays), row.scores) == (24, [14, -7, -7])
    assert LoggedMove.objects.filter(mover="table").count() == 24


def test_a_claim_that_needs_luck_is_refused_though_the_cards_lie_well(users):
    # The queen of clubs is in the talon, but the declarer cannot know that.
    hands = (DECK[1:9], DECK[9:17], DECK[17:25])
    table = seated(users, replace(ALL_TRUMPS, dealt=hands, talon=("QC", "9H")))
    click(table, users[0], "move", ZOLE)
    with pytest.raises(RefusedError):
        click(table, users[0], "claim")


@pytest.mark.parametrize(("seats", "seat"), [(3, 0), (3, 1), (4, 3)], ids=str)
def test_a_quick_deal_has_at_most_8_seconds_of_pauses(users, seats, seat):
    deal = deal_from(random.Random(3).sample(DECK, len(DECK)), Rules.GM, 0, seats=seats)
    table = with_computers(users[0], deal, seat)
    click(table, users[0], "ready")
    state, timing = click(table, users[0], "quick"), Timing()
    # The last trick is read before the result shows.
    paused = timing.reading(state)
    with time_machine.travel(time.time(), tick=False) as traveller:
        while state.turn is not None:
            if state.turn == seat and not state.is_last_trick:
                state = click(table, users[0], "move", state.deal.legal_moves()[0])
            else:
                paused += timing.wait(state, time.time())
                state = run_out(table, traveller)
    assert len(state.deal.plays) == 24
    assert 3 < paused <= 8


def test_the_quick_pace_is_not_for_a_table_with_other_people(users):
    with pytest.raises(RefusedError):
        click(seated(users, DEAL), users[0], "quick")
