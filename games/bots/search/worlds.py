"""Guessing the hidden cards: random layouts, weighed by how well they explain what was seen.

Anyone may play unlike `basic`, so no bid, burial or card rules a layout out. Only a void does.
"""

import math
import random
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.bots.basic.bidding import (
    Terms,
    maza_zole_margin,
    pick_threshold,
    strength,
    terms_of,
    zole_threshold,
)
from games.bots.basic.burying import best_burial, burial_merit
from games.bots.basic.playing import choose_card
from games.bots.bits import ALL, count, legal, mask_of, points, weakest
from games.bots.position import (
    LIELAIS,
    MAZA_ZOLE,
    ZOLE,
    Masks,
    Position,
    after,
    next_seat,
    opening,
    plays_of,
    position_of,
    previous_seat,
    toggled,
)
from games.bots.search.jit import compiled, inner
from games.bots.search.ordering import run_of
from games.engine import Bid, SeatView
from games.engine.rules import HAND_SIZE, TALON_SIZE
from games.engine.seats import HANDS

# One layout a row: what the three seats hold now, and the two cards out of play.
Worlds: TypeAlias = NDArray[np.int64]
ASIDE = len(HANDS)

CANDIDATES = 3000
SEED_BITS = 32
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


class Evidence(NamedTuple):
    seat: int
    hand: int
    # Nothing, or both cards: a lielais who is still burying counts any two as buried.
    buried: int
    forehand: int
    passes: int
    terms: Terms
    position: Position
    # The cards that each seat has played.
    shown: Masks


def evidence_of(view: SeatView, seat: int) -> Evidence:
    a, b, c = (
        mask_of(trick.by_seat[one] for trick in (*view.tricks, view.trick) if one in trick.by_seat)
        for one in HANDS
    )
    hand, buried = mask_of(view.hand), mask_of(view.buried)
    while count(hand) > HAND_SIZE:
        hand, buried = hand ^ weakest(hand), buried | weakest(hand)
    passes = view.bids.count(Bid.PASS)
    return Evidence(
        seat, hand, buried, view.forehand, passes, terms_of(view), position_of(view), (a, b, c)
    )


def sample(view: SeatView, evidence: Evidence, size: int, rng: random.Random) -> Worlds:
    """Layouts in random order, each about as often as it is likely."""
    worlds, weights = np.empty((CANDIDATES, ASIDE + 1), np.int64), np.empty(CANDIDATES)
    plays = np.array(plays_of(view), np.int64)
    _fill(worlds, weights, evidence, plays, rng.getrandbits(SEED_BITS))
    # Evenly spaced marks vary less than independent draws do.
    totals = weights.cumsum()
    marks = (np.arange(size) + rng.random()) * totals[-1] / size
    chosen: Worlds = worlds[np.searchsorted(totals[:-1], marks)]
    return chosen


@compiled()
def _fill(
    worlds: Worlds,
    weights: NDArray[np.float64],
    seen: Evidence,
    plays: NDArray[np.int64],
    seed: int,
) -> None:
    random.seed(seed)
    for row in range(len(worlds)):
        hands, aside, weight = _lay_out(seen)
        dealt = (hands[0] | seen.shown[0], hands[1] | seen.shown[1], hands[2] | seen.shown[2])
        weights[row] = (
            weight * _bids_chance(seen, dealt, aside) * _plays_chance(seen, plays, dealt, aside)
        )
        worlds[row, 0], worlds[row, 1], worlds[row, 2] = hands
        worlds[row, ASIDE] = aside


@inner
def _draw(cards: int, wanted: int) -> int:
    """So many of the cards, at random."""
    drawn = 0
    while wanted:
        card = weakest(cards)
        if random.random() * count(cards) < wanted:
            drawn, wanted = drawn | card, wanted - 1
        cards ^= card
    return drawn


@inner
def _lay_out(seen: Evidence) -> tuple[Masks, int, float]:
    """Hands that fit the voids, the cards aside, and the weight that makes all layouts even."""
    left, right, voids = next_seat(seen.seat), previous_seat(seen.seat), seen.position.voids
    hidden = ALL & ~(seen.hand | seen.position.played)
    known = seen.buried | hidden & voids[left] & voids[right]
    aside = free = 0
    wanted = -1
    while not 0 <= wanted <= count(free):
        aside = known | _draw(hidden & ~known, TALON_SIZE - count(known))
        free = hidden & ~(aside | voids[left] | voids[right])
        wanted = HAND_SIZE - count(seen.shown[left] | hidden & ~aside & voids[right])
    lefts = hidden & ~aside & voids[right] | _draw(free, wanted)
    hands = toggled(toggled((0, 0, 0), seen.seat, seen.hand), left, lefts)
    ways = 1.0
    for step in range(wanted):
        ways *= (count(free) - step) / (step + 1)
    return toggled(hands, right, hidden & ~(aside | lefts)), aside, ways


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
