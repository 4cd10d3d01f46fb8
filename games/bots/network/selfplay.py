"""Examples to learn from: at each decision of a deal, every card is played out to its result."""

import math
import random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.bots.basic.bidding import (
    Terms,
    maza_zole_margin,
    pick_threshold,
    strength,
    zole_threshold,
)
from games.bots.basic.burying import best_burial, burial_merit
from games.bots.bits import ALL, count, points, weakest
from games.bots.network.features import Sight, sight_of
from games.bots.network.model import Network, rate
from games.bots.network.playing import finish, is_over, thumb_card
from games.bots.network.vectors import Floats
from games.bots.payoffs import ending_of
from games.bots.position import (
    GALDS,
    LIELAIS,
    MAZA_ZOLE,
    NOBODY,
    ZOLE,
    Masks,
    Position,
    after,
    opening,
    toggled,
)
from games.bots.search.jit import compiled, inner
from games.bots.search.ordering import distinct_cards
from games.engine.rules import HAND_SIZE, TALON_SIZE

# A `Sight` a row.
Sights: TypeAlias = NDArray[np.int64]
SIGHT_FIELDS = 17

# By contract and grade, for the seat that the ending is about. The dearer contracts are scaled
# down, so that a rating means about the same in all of them.
REWARDS = np.array(
    [
        [-4, -3, -2, 1, 2, 3],
        [-3.2, -2.8, -2.4, 2, 2.4, 2.8],
        [0, 0, -1.5, 1.5, 0, 0],
        [0, 0, -2, 2, 0, 0],
    ]
)
CARD_POINT_REWARD = 0.008
TERMS = Terms(may_pick=True, may_maza_zole=True, galds=True, pule_to_win=False, payers=2)
# Bids and burials stray from those of `basic`, so that the network meets every sane contract.
BID_NOISE, MAZA_ZOLE_NOISE, BURIAL_NOISE = 8.0, 9.0, 4.0
MAZA_ZOLE_BOLDNESS = 7.0
ODD_BURIALS = 0.3
GALDS_KEPT = 0.7
# Some seats play as `basic` does, so that the network relies on no partner being like itself.
THUMB_SEATS = 0.2
# The deal itself goes on by a card that may be a little worse, and now and then by any card.
EXPLORATION, SLIPS = 0.03, 0.03


@inner
def sight_at(sights: Sights, row: int) -> Sight:
    at = row * SIGHT_FIELDS
    voids, taken, shown = _three(sights, at + 6), _three(sights, at + 9), _three(sights, at + 12)
    contract, declarer, turn = _three(sights, at)
    lead, second, played = _three(sights, at + 3)
    position = Position(contract, declarer, turn, lead, second, played, voids, taken)
    return Sight(position, sights[at + 15], sights[at + 16], shown)


@inner
def _three(sights: Sights, at: int) -> Masks:
    return sights[at], sights[at + 1], sights[at + 2]


@inner
def _keep(sights: Sights, row: int, sight: Sight) -> None:
    contract, declarer, turn, lead, second, played, voids, taken = sight.position
    fields = (contract, declarer, turn, lead, second, played) + voids + taken + sight.shown
    for index, field in enumerate(fields + (sight.hand, sight.buried)):
        sights[row * SIGHT_FIELDS + index] = field


@inner
def _draw(cards: int, wanted: int) -> int:
    """So many of the cards. Another way to draw them would give other weights for a seed."""
    drawn = 0
    while wanted:
        card = weakest(cards)
        if random.random() * count(cards) < wanted:
            drawn, wanted = drawn | card, wanted - 1
        cards ^= card
    return drawn


@inner
def _bid(hand: int, passes: int) -> int:
    felt = strength(hand) + random.gauss(0, BID_NOISE)
    if felt >= zole_threshold(TERMS, passes):
        return ZOLE
    if maza_zole_margin(hand, passes) + random.gauss(MAZA_ZOLE_BOLDNESS, MAZA_ZOLE_NOISE) >= 0:
        return MAZA_ZOLE
    return LIELAIS if felt >= pick_threshold(TERMS, passes) else GALDS


@inner
def _burial(ten: int) -> int:
    best = best_burial(ten, 0)
    if random.random() > ODD_BURIALS:
        return best
    while True:
        pair = _draw(ten, TALON_SIZE)
        regret = burial_merit(ten, best) - burial_merit(ten, pair)
        if random.random() < math.exp(-regret / BURIAL_NOISE):
            return pair


@inner
def _new_deal() -> tuple[Position, Masks, int]:
    while True:
        first = _draw(ALL, HAND_SIZE)
        second = _draw(ALL ^ first, HAND_SIZE)
        aside = _draw(ALL ^ first ^ second, TALON_SIZE)
        dealt = (first, second, ALL ^ first ^ second ^ aside)
        for seat in range(len(dealt)):
            contract = _bid(dealt[seat], seat)
            if contract == LIELAIS:
                buried = _burial(dealt[seat] | aside)
                dealt, aside = toggled(dealt, seat, aside ^ buried), buried
            if contract != GALDS:
                return opening(contract, seat, 0), dealt, aside
        if random.random() < GALDS_KEPT:
            return opening(GALDS, NOBODY, 0), dealt, aside


@inner
def reward(end: Position, aside: int, seat: int) -> float:
    one, grade = ending_of(end, aside)
    value = float(REWARDS[end.contract, grade])
    if end.contract == GALDS:
        return value if seat == one else -value / 2
    if end.contract != MAZA_ZOLE:
        value += CARD_POINT_REWARD * points(end.taken[one])
    return value if seat == one else -value


@inner
def _explore(network: Network, sight: Sight, cards: int) -> int:
    if random.random() < SLIPS:
        # One card. For a literal 1, numba would compile `_draw` a second time.
        return _draw(cards, count(weakest(cards)))
    best, best_rating = rate(network, sight, cards), -math.inf
    for index in range(count(cards)):
        # With this noise the best is a draw from the softmax of the ratings.
        rating = network.ratings[index] - EXPLORATION * math.log(random.expovariate(1.0))
        if rating > best_rating:
            best, best_rating = weakest(cards), rating
        cards ^= weakest(cards)
    return best


@compiled()
def play(
    network: Network, sights: Sights, results: Floats, start: int, end: int, seed: int
) -> None:
    """Fill these rows with decisions, and with the result of each card, weakest first."""
    random.seed(seed)
    row = start
    while row < end:
        position, dealt, aside = _new_deal()
        thumbs = 0
        for seat in range(len(dealt)):
            thumbs |= (random.random() < THUMB_SEATS) << seat
        while row < end and not is_over(position, dealt):
            sight, seat = sight_of(position, dealt, aside), position.turn
            card = cards = rest = distinct_cards(position, sight.hand, sight.buried)
            if count(cards) > 1:
                _keep(sights, row, sight)
                for index in range(count(cards)):
                    tried = after(position, weakest(rest))
                    ending = finish(network, tried, dealt, aside, thumbs & ~(1 << seat))
                    results[row, index] = reward(ending, aside, seat)
                    rest ^= weakest(rest)
                row += 1
                if thumbs >> seat & 1:
                    card = thumb_card(position, sight.hand, aside)
                else:
                    card = _explore(network, sight, cards)
            position = after(position, card)


@compiled()
def lead_over_thumbs(network: Network, deals: int, seed: int) -> float:
    """The network's mean reward in every seat against two players by rules of thumb."""
    random.seed(seed)
    total = 0.0
    for _ in range(deals):
        position, dealt, aside = _new_deal()
        for seat in range(len(dealt)):
            ending = finish(network, position, dealt, aside, 0b111 ^ 1 << seat)
            total += reward(ending, aside, seat)
            # All seats by rules of thumb. For a literal, numba would compile `finish` again.
            total -= reward(finish(network, position, dealt, aside, 0b111 | seat), aside, seat)
    return total / deals / len(dealt)
