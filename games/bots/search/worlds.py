"""Guessing the hidden cards: random layouts, weighed by how well they explain what was seen.

Anyone may play unlike `basic`, so no bid, burial or card rules a layout out. Only a void does.
"""

import math
import random

import numpy as np
from numpy.typing import NDArray

from games.bots.basic.bidding import (
    maza_zole_margin,
    pick_threshold,
    strength,
    zole_threshold,
)
from games.bots.basic.burying import best_burial, burial_merit
from games.bots.basic.playing import choose_card
from games.bots.bits import count, legal, points
from games.bots.position import (
    LIELAIS,
    MAZA_ZOLE,
    ZOLE,
    Masks,
    after,
    next_seat,
    opening,
    plays_of,
    toggled,
)
from games.bots.search.jit import compiled, inner
from games.bots.search.layouts import ASIDE, Evidence, Weights, Worlds, as_dealt, by_weight, lay_out
from games.bots.search.ordering import run_of
from games.engine import SeatView
from games.engine.rules import HAND_SIZE, TALON_SIZE

CANDIDATES = 3000
# How far players stray from `basic`, in points of strength or of a burial's merit.
BID_SPREAD = 4.0
PICK_SPREAD = 6.0
MAZA_ZOLE_SPREAD = 8.0
BURIAL_SPREAD = 3.0
# The chance of a bid or burial that makes no sense.
WHIM = 0.002
# How often a card is the one that `basic` would play, beyond luck.
AGREEMENT = 0.6
# A lielais kept this share of the ten cards from the hand that was bid on.
DEALT_SHARE = HAND_SIZE / (HAND_SIZE + TALON_SIZE)


def sample(view: SeatView, evidence: Evidence, size: int, rng: random.Random) -> Worlds:
    """Layouts in random order, each about as often as it is likely."""
    worlds, weights = lay_out(evidence, CANDIDATES, rng)
    _weigh(worlds, weights, evidence, np.array(plays_of(view), np.int64))
    return worlds[by_weight(weights, size, rng)]


@compiled()
def _weigh(worlds: Worlds, weights: Weights, seen: Evidence, plays: NDArray[np.int64]) -> None:
    for row in range(len(worlds)):
        dealt, aside = as_dealt(seen, worlds, row), worlds[row, ASIDE]
        weights[row] *= _bids_chance(seen, dealt, aside) * _plays_chance(seen, plays, dealt, aside)


@inner
def _likely(margin: float, spread: float) -> float:
    return 1 / (1 + math.exp(-margin / spread))


@inner
def _bids_chance(seen: Evidence, dealt: Masks, aside: int) -> float:
    chance, terms, seat = 1.0, seen.terms, seen.forehand
    for passes in range(seen.passes):
        bar = pick_threshold(terms, passes) if terms.may_pick else zole_threshold(terms, passes)
        if seat != seen.seat:
            chance *= WHIM + _likely(bar - strength(dealt[seat]), BID_SPREAD)
        seat = next_seat(seat)
    hand, contract = dealt[seat], seen.position.contract
    if seat == seen.seat:
        return chance
    if contract == MAZA_ZOLE:
        chance *= WHIM + _likely(maza_zole_margin(hand, seen.passes), MAZA_ZOLE_SPREAD)
    elif contract == ZOLE:
        chance *= WHIM + _likely(strength(hand) - zole_threshold(terms, seen.passes), BID_SPREAD)
    elif contract == LIELAIS:
        ten = hand | aside
        bid_on = DEALT_SHARE * strength(ten)
        chance *= WHIM + _likely(bid_on - pick_threshold(terms, seen.passes), PICK_SPREAD)
        chance *= _likely(zole_threshold(terms, seen.passes) - bid_on, PICK_SPREAD)
        regret = burial_merit(ten, best_burial(ten, 0)) - burial_merit(ten, aside)
        chance *= WHIM + math.exp(-regret / BURIAL_SPREAD)
    return chance


@inner
def _plays_chance(seen: Evidence, plays: NDArray[np.int64], hands: Masks, aside: int) -> float:
    chance = 1.0
    position = opening(seen.position.contract, seen.position.declarer, seen.forehand)
    for index in range(len(plays)):
        card, hand = plays[index], hands[position.turn]
        if position.turn != seen.seat:
            expected = choose_card(position, hand, aside)
            live = hands[0] | hands[1] | hands[2] | position.lead | position.second
            alike = run_of(card, hand, live) & expected and points(card) == points(expected)
            chance *= (AGREEMENT if alike else 0) + (1 - AGREEMENT) / count(
                legal(hand, position.lead)
            )
        hands, position = toggled(hands, position.turn, card), after(position, card)
    return chance
