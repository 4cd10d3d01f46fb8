import random

import pytest

from games.bots.arena import PLAYERS, play_out
from games.bots.basic.bidding import choose_bid
from games.bots.position import PASSED, ZOLE
from games.bots.search import sampler
from games.bots.search.layouts import evidence_of
from games.engine import Action, Phase, seat_view
from tests.games.bots.positions import BIDS, after, declared, holding


@pytest.mark.parametrize("contract", BIDS)
def test_the_sampler_finishes_any_contract(contract):
    deal = play_out(declared(contract, 1), [PLAYERS["sampler"]] * 3, random.Random(0))
    assert deal.phase is Phase.OVER


def test_its_layouts_fit_the_bids():
    deal = after(holding("9C KC TC 9S KS 9H KH 7D"), Action.BID, "pass pass zole")
    seen = evidence_of(seat_view(deal, 0), 0)
    bids = [
        (choose_bid(passer, seen.terms, 1), choose_bid(declarer, seen.terms, 2))
        for _, passer, declarer, *_ in sampler.guesses(seen, random.Random(0)).tolist()
    ]
    assert bids == [(PASSED, ZOLE)] * 20


def test_it_gives_its_partner_the_ace():
    deal = holding("JD 9S QS QH QD JC JS JH", "QC 7D KS TD KD 9D TC KC", "AD AS TS 9C AC 9H 8D TH")
    deal = after(after(deal, Action.BID, "zole"), Action.PLAY, "JD QC")
    assert sampler.decide(seat_view(deal, 2))[0].value == "AD"
