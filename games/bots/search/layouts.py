"""What a seat has seen, and random layouts of the hidden cards that fit it."""

import random
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.bots.basic.bidding import Terms, terms_of
from games.bots.bits import ALL, count, mask_of, weakest
from games.bots.position import Masks, Position, next_seat, position_of, previous_seat, toggled
from games.bots.search.jit import compiled, inner
from games.bots.search.subsets import WAYS, random_subset
from games.engine import Bid, SeatView
from games.engine.rules import HAND_SIZE, TALON_SIZE
from games.engine.seats import HANDS

# One layout a row: what the three seats hold now, the two cards out of play, and a bit for each
# seat that is taken to play by rules of thumb.
Worlds: TypeAlias = NDArray[np.int64]
Weights: TypeAlias = NDArray[np.float64]
ASIDE, THUMBS = len(HANDS), len(HANDS) + 1
SEED_BITS = 32


class Evidence(NamedTuple):
    seat: int
    hand: int
    # Nothing, or both cards: a lielais who is still burying counts any two as buried.
    # In a rondo, the dealer's leads so far.
    buried: int
    forehand: int
    # Before any other bid.
    passes: int
    terms: Terms
    position: Position
    # The cards that each seat has played.
    shown: Masks
    # The first bid after the passes was a mazā zole.
    maza_zole: bool


def evidence_of(view: SeatView, seat: int) -> Evidence:
    a, b, c = (
        mask_of(trick.by_seat[one] for trick in (*view.tricks, view.trick) if one in trick.by_seat)
        for one in HANDS
    )
    hand, buried = mask_of(view.hand), mask_of(view.buried)
    while count(hand) > HAND_SIZE:
        hand, buried = hand ^ weakest(hand), buried | weakest(hand)
    buried |= mask_of(trick.cards[0] for trick in (*view.tricks, view.trick) if trick.dealer_led)
    maza_zole = Bid.MAZA_ZOLE in view.bids
    passes = view.bids.index(Bid.MAZA_ZOLE) if maza_zole else view.bids.count(Bid.PASS)
    terms, position = terms_of(view), position_of(view)
    return Evidence(
        seat, hand, buried, view.forehand, passes, terms, position, (a, b, c), maza_zole
    )


def lay_out(seen: Evidence, size: int, rng: random.Random) -> tuple[Worlds, Weights]:
    """Layouts that fit the voids, and the weights that make all such layouts even."""
    worlds, weights = np.zeros((size, THUMBS + 1), np.int64), np.empty(size)
    _fill(worlds, weights, seen, rng.getrandbits(SEED_BITS))
    return worlds, weights


def by_weight(weights: Weights, size: int, rng: random.Random) -> NDArray[np.intp]:
    """So many rows, in order. Evenly spaced marks vary less than independent draws do."""
    totals = weights.cumsum()
    marks: Weights = (np.arange(size) + rng.random()) * totals[-1] / size
    return np.searchsorted(totals[:-1], marks)


@inner
def as_dealt(seen: Evidence, worlds: Worlds, row: int) -> Masks:
    """The hands of a layout before the first lead."""
    shown = seen.shown
    return worlds[row, 0] | shown[0], worlds[row, 1] | shown[1], worlds[row, 2] | shown[2]


@compiled()
def _fill(worlds: Worlds, weights: Weights, seen: Evidence, seed: int) -> None:
    random.seed(seed)
    for row in range(len(worlds)):
        hands, worlds[row, ASIDE], weights[row] = _lay_out(seen)
        worlds[row, 0], worlds[row, 1], worlds[row, 2] = hands


@inner
def _lay_out(seen: Evidence) -> tuple[Masks, int, float]:
    """Hands that fit the voids, the cards aside, and the weight that makes all layouts even."""
    left, right, voids = next_seat(seen.seat), previous_seat(seen.seat), seen.position.voids
    hidden = ALL & ~(seen.hand | seen.position.played)
    known = seen.buried | hidden & voids[left] & voids[right]
    aside = free = 0
    wanted = -1
    while not 0 <= wanted <= count(free):
        aside = known | random_subset(hidden & ~known, TALON_SIZE - count(known))
        free = hidden & ~(aside | voids[left] | voids[right])
        wanted = HAND_SIZE - count(seen.shown[left] | hidden & ~aside & voids[right])
    lefts = hidden & ~aside & voids[right] | random_subset(free, wanted)
    hands = toggled(toggled((0, 0, 0), seen.seat, seen.hand), left, lefts)
    ways = float(WAYS[count(free), wanted])
    return toggled(hands, right, hidden & ~(aside | lefts)), aside, ways
