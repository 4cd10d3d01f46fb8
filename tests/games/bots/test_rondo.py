import random
from dataclasses import replace

import numpy as np
import pytest

from games.bots import Level, arena, basic, decide
from games.bots.basic.rondo import rondo_of
from games.bots.bits import BIT, beaters, mask_of, points
from games.bots.judge import judge
from games.bots.reasons import Motive, explain
from games.bots.search import rondo
from games.engine import DECK, Action, Move, Rules, deal_from, outcome, seat_view
from games.review.sentences import sentence

BASIC = [arena.PLAYERS["basic"]] * 3


def dealt(seed, *bids):
    deal = deal_from(random.Random(seed).sample(DECK, len(DECK)), Rules.R, seed % 4, seats=4)
    for bid in bids:
        deal = deal.after(deal.turn, Move(Action.BID, bid))
    return deal


def positions(seed):
    deal = dealt(seed, "pass", "pass", "pass")
    while deal.turn is not None:
        yield deal
        deal = deal.after(deal.turn, basic.decide(seat_view(deal, deal.turn))[0])


@pytest.mark.parametrize("seed", range(0, 120, 20))
def test_the_playout_scores_a_rondo_as_the_engine_does(seed):
    for number in range(seed, seed + 20):
        for deal in list(positions(number))[::5]:
            view = seat_view(deal, deal.turn)
            [move] = basic.decide(view)
            world = [*(mask_of(deal.hand(hand)) for hand in range(3)), mask_of(deal.talon), 0]
            endings = rondo.play_out(np.array([world]), rondo_of(view), view.seat, BIT[move.value])
            end = arena.play_out(deal, BASIC, random.Random())
            assert endings.scores[0] == outcome(end).scores[deal.lineup.seat_of(view.seat)]
            assert endings.takes_trick[0] == (end.tricks[len(deal.tricks)].winner == view.seat)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("bids", ["pass pass pass", "maza_zole", "maza_zole zole", "pass pass"])
def test_every_level_finishes_the_deal(level, bids):
    for seed in range(2):
        end = arena.play_out(
            dealt(seed, *bids.split()), [arena.PLAYERS[level]] * 3, random.Random(1)
        )
        assert sum(outcome(end).scores) == 0


def test_the_dealers_second_lead_is_not_known_before_it_is_led():
    for seed in range(6):
        deal = dealt(seed, "pass", "pass", "pass")
        other = (deal.turn + 1) % 3
        hands = list(deal.dealt)
        hands[other] = (deal.talon[1], *hands[other][1:])
        swapped = replace(deal, dealt=tuple(hands), talon=(deal.talon[0], deal.dealt[other][0]))
        assert seat_view(swapped, deal.turn) == seat_view(deal, deal.turn)


@pytest.mark.parametrize("level", [Level.BASIC, Level.STRONG])
def test_a_sure_zole_overcalls_and_a_weak_hand_does_not(level):
    for deck, bid in ((DECK[14:22] + DECK[:14] + DECK[22:], "zole"), (DECK[::-1], "pass")):
        deal = deal_from(deck, Rules.R, 0, seats=4).after(0, Move(Action.BID, "maza_zole"))
        assert decide(level, seat_view(deal, 1), random.Random(1)) == (Move(Action.BID, bid),)


def test_a_pass_is_judged_with_the_rondo_that_it_leads_to():
    hand = ["QC", "QS", "QH", "JC", "AC", "AS", "AH", "TH"]
    deck = [card for card in DECK if card not in hand]
    worths = {}
    for rules in (Rules.PM, Rules.R):
        deal = deal_from(deck[:16] + hand + deck[16:], rules, 0, seats=4)
        for bidder in (0, 1):
            deal = deal.after(bidder, Move(Action.BID, "pass"))
        worths[rules] = judge(seat_view(deal, 2), "seed", 2).of("pass").worth
    assert worths[Rules.PM] == 0
    assert worths[Rules.R] < -2


def test_every_reason_for_a_card_is_true_of_the_position():
    met = set()
    for deal in (deal for seed in range(12) for deal in positions(seed)):
        view = seat_view(deal, deal.turn)
        if len(view.playable) < 2:
            continue
        judgement, at = judge(view, "seed", 2), rondo_of(view)
        best = judgement.best.choice
        for other in view.playable:
            if reason := explain(view, judgement, best, other):
                met.add(reason.motive)
                assert sentence(reason)
                takes = [not at.lead or bool(BIT[c] & beaters(at.top)) for c in (best, other)]
                if reason.motive in (Motive.UNLOAD_POINTS, Motive.SHED_HIGH):
                    assert not takes[0]
                if reason.motive in (Motive.TAKE_CHEAPLY, Motive.TAKE_HIGH):
                    assert (takes, len(view.trick.played)) == ([True, True], 2)
                assert reason.figures.get("points", 0) in (0, points(BIT[best]))
    assert met == {
        Motive.UNLOAD_POINTS,
        Motive.SHED_HIGH,
        Motive.TAKE_CHEAPLY,
        Motive.TAKE_HIGH,
        Motive.STAY_UNDER,
        Motive.LOSES_LESS,
    }
