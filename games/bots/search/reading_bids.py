"""How likely the others' bids and burial are, for players who judge a hand roughly as `basic`."""

import math
import random

import numpy as np

from games.bots.basic.bidding import (
    OVERCALL_STRENGTH,
    maza_zole_margin,
    pick_threshold,
    strength,
    zole_threshold,
)
from games.bots.basic.burying import burial_merit
from games.bots.bits import count, weakest
from games.bots.position import LIELAIS, ZOLE, Masks, next_seat
from games.bots.search.jit import inner
from games.bots.search.layouts import Evidence
from games.bots.search.memo import Memo, claim
from games.engine.rules import HAND_SIZE, TALON_SIZE

# How far players stray from `basic`, in points of strength or of a burial's merit.
BID_SPREAD = 3.0
PICK_SPREAD = 4.5
MAZA_ZOLE_SPREAD = 8.0
BURIAL_SPREAD = 2.0
# The chance of a bid that makes no sense, and that of each such burial.
WHIM, BURIAL_WHIM = 0.002, 0.0005
# A lielais kept this share of the ten cards from the hand that was bid on.
DEALT_SHARE = HAND_SIZE / (HAND_SIZE + TALON_SIZE)
# No burial's merit is further from zero.
MOST_MERIT = 100
_APPEAL = np.exp(np.arange(-MOST_MERIT, MOST_MERIT + 1) / BURIAL_SPREAD)


@inner
def _likely(margin: float, spread: float) -> float:
    return 1 / (1 + math.exp(-margin / spread))


@inner
def bids_chance(seen: Evidence, dealt: Masks, aside: int) -> float:
    """For a lielais it is the same whichever two of the ten cards are aside."""
    chance, terms, seat = 1.0, seen.terms, seen.forehand
    for passes in range(seen.passes):
        bar = pick_threshold(terms, passes) if terms.may_pick else zole_threshold(terms, passes)
        if seat != seen.seat:
            chance *= WHIM + _likely(bar - strength(dealt[seat]), BID_SPREAD)
        seat = next_seat(seat)
    hand, contract = dealt[seat], seen.position.contract
    if seen.maza_zole and contract == ZOLE and seen.position.declarer != seen.seat:
        overcalling = strength(dealt[seen.position.declarer])
        chance *= WHIM + _likely(overcalling - OVERCALL_STRENGTH, BID_SPREAD)
    if seat == seen.seat:
        return chance
    if seen.maza_zole:
        chance *= WHIM + _likely(maza_zole_margin(hand, seen.passes), MAZA_ZOLE_SPREAD)
    elif contract == ZOLE:
        chance *= WHIM + _likely(strength(hand) - zole_threshold(terms, seen.passes), BID_SPREAD)
    elif contract == LIELAIS:
        bid_on = DEALT_SHARE * strength(hand | aside)
        chance *= WHIM + _likely(bid_on - pick_threshold(terms, seen.passes), PICK_SPREAD)
        chance *= _likely(zole_threshold(terms, seen.passes) - bid_on, PICK_SPREAD)
    return chance


@inner
def likely_burial(memo: Memo, seen: Evidence, unplayed: int) -> tuple[int, float]:
    """Draw two of the cards that a lielais has not played, each pair as often as it is buried.

    With them comes the mean chance of the pairs that fit what the lielais has shown. Few pairs are
    likely, so a layout that kept its random pair would mostly be wasted.
    """
    declarer = seen.position.declarer
    ten, sure = unplayed | seen.shown[declarer], unplayed & seen.position.voids[declarer]
    (slot, is_new), known = claim(memo, unplayed), memo.numbers
    if is_new:
        known[slot, 0], known[slot, 1], known[slot, 2] = _appeals(ten, unplayed, sure)
    total, fitting, fits = known[slot, 0], known[slot, 1], known[slot, 2]
    whim = BURIAL_WHIM * total
    mark = random.random() * (fitting + fits * whim)
    pair, firsts = 0, unplayed
    while firsts and mark >= 0:
        first = weakest(firsts)
        seconds = firsts = firsts ^ first
        while seconds and mark >= 0:
            if not sure & ~(first | weakest(seconds)):
                pair = first | weakest(seconds)
                mark -= _APPEAL[MOST_MERIT + burial_merit(ten, pair)] + whim
            seconds ^= weakest(seconds)
    return pair, fitting / total / fits + BURIAL_WHIM


@inner
def _appeals(ten: int, unplayed: int, sure: int) -> tuple[float, float, int]:
    """The appeal of all pairs, that of the unplayed ones that include `sure`, and their number."""
    total, fitting, fits, firsts = 0.0, 0.0, 0, ten
    while firsts:
        first = weakest(firsts)
        seconds = firsts = firsts ^ first
        while seconds:
            pair = first | weakest(seconds)
            appeal = _APPEAL[MOST_MERIT + burial_merit(ten, pair)]
            fit = count(pair & ~unplayed | sure & ~pair) == 0
            total, fitting, fits = total + appeal, fitting + fit * appeal, fits + fit
            seconds ^= weakest(seconds)
    return total, fitting, fits
