"""What the network is told: a seat's knowledge as a few rows of its table, and likewise a card.

A change here needs new weights.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.bots.bits import (
    ALL,
    CLUBS,
    COURTS,
    HEARTS,
    PLAIN,
    SPADES,
    TRUMPS,
    above,
    beaters,
    below,
    count,
    points,
    strongest,
    suit,
)
from games.bots.network.vectors import Floats
from games.bots.position import (
    GALDS,
    LIELAIS,
    MAZA_ZOLE,
    Masks,
    Position,
    holder,
    next_seat,
    pot,
    previous_seat,
    top_card,
)
from games.bots.search.jit import inner

Rows: TypeAlias = NDArray[np.int64]

DECLARER, BEFORE_DECLARER, AFTER_DECLARER, ALONE = range(4)
# Each game, taking tricks or ducking them, has its own inputs.
INPUTS, ACTIVE_INPUTS = 1221, 25
GAMES = 2
# The later layers differ by the seat's role, and by whether it leads.
EXPERTS = 14
OUTPUTS = 26 + 96 + 128
TOP_TRUMPS = 5
POINT_STEP = 6

# Four cards as the digits of a number in base three.
_TERNARY = np.array([int(f"{cards:b}", 3) for cards in range(16)])
_POINT_CLASS = np.array([0, 0, 1, 2, 3, 0, 0, 0, 0, 0, 4, 5])


class Sight(NamedTuple):
    """All that the seat in turn knows. The network gets nothing else."""

    position: Position
    hand: int
    buried: int
    # The cards that each seat has played.
    shown: Masks


@inner
def sight_of(position: Position, dealt: Masks, aside: int) -> Sight:
    """`dealt` has the hands before the first lead."""
    played, knows = position.played, position.contract == LIELAIS
    buried = aside if knows and position.turn == position.declarer else 0
    shown = (dealt[0] & played, dealt[1] & played, dealt[2] & played)
    return Sight(position, dealt[position.turn] & ~played, buried, shown)


@inner
def _unseen(sight: Sight) -> int:
    return ALL & ~(sight.position.played | sight.hand | sight.buried)


@inner
def _role(position: Position) -> int:
    if position.contract == GALDS:
        return ALONE
    if position.turn == position.declarer:
        return DECLARER
    return BEFORE_DECLARER if next_seat(position.turn) == position.declarer else AFTER_DECLARER


@inner
def _others(position: Position) -> tuple[int, int]:
    """The other two seats, the declarer first."""
    left, right = next_seat(position.turn), previous_seat(position.turn)
    return (right, left) if right == position.declarer else (left, right)


@inner
def game_of(position: Position) -> int:
    return int(position.contract >= MAZA_ZOLE)


@inner
def expert_of(position: Position) -> int:
    return (3 * game_of(position) + _role(position)) * 2 + (position.lead != 0)


@inner
def _pattern(hand: int, unseen: int, cards: int) -> int:
    """Which of up to four neighbouring cards are in the hand, unseen or gone."""
    lowest = count(below(cards & -cards))
    return int(_TERNARY[(hand & cards) >> lowest] + 2 * _TERNARY[(unseen & cards) >> lowest])


@inner
def plain_order(sight: Sight) -> Masks:
    """The plain suits are alike, so they are told apart by what they hold. One led is first."""
    hand, unseen, lead = sight.hand, _unseen(sight), sight.position.lead
    a = (_pattern(hand, unseen, CLUBS) + 81 * count(lead & CLUBS)) << 12 | CLUBS
    b = (_pattern(hand, unseen, SPADES) + 81 * count(lead & SPADES)) << 12 | SPADES
    c = (_pattern(hand, unseen, HEARTS) + 81 * count(lead & HEARTS)) << 12 | HEARTS
    first, last = max(a, b, c), min(a, b, c)
    return first & PLAIN, (a ^ b ^ c ^ first ^ last) & PLAIN, last & PLAIN


@inner
def _number(card: int, order: Masks) -> int:
    """A card's place in the deck with the plain suits in `order`, or 26 for no card."""
    place = count(below(card) & ALL)
    if card & PLAIN:
        return place % 4 + (0 if card & order[0] else 4 if card & order[1] else 8)
    return place


@inner
def _top_trumps(hand: int, unseen: int) -> int:
    """Who holds the highest trumps left, as bits behind a leading one."""
    live, holders = (hand | unseen) & TRUMPS, 1
    while live and holders < 1 << TOP_TRUMPS:
        holders = 2 * holders + count(strongest(live) & hand)
        live ^= strongest(live)
    return holders


@inner
def _followed(sight: Sight, seat: int, plain: int) -> int:
    return 3 if sight.position.voids[seat] & plain else min(count(sight.shown[seat] & plain), 2)


@inner
def _trumped(sight: Sight, seat: int) -> int:
    shown, void = sight.shown[seat], sight.position.voids[seat] & TRUMPS != 0
    return (min(count(shown & TRUMPS), 5) * 3 + min(count(shown & COURTS), 2)) * 2 + void


@inner
def _trick(position: Position, unseen: int) -> int:
    """How safe the card is that holds the trick, and whose it is."""
    if not position.lead:
        return 40
    top = top_card(position)
    threats = min(count(unseen & suit(top) & above(top)), 4)
    declarers = holder(position) == position.declarer
    return threats * 8 + (top == position.lead) * 4 + (top & TRUMPS != 0) * 2 + declarers


@inner
def describe(sight: Sight, order: Masks, rows: Rows, scales: Floats) -> None:
    """Write the inputs that are not zero, and their values."""
    position, hand, unseen = sight.position, sight.hand, _unseen(sight)
    role, (one, other), taken = _role(position), _others(position), position.taken
    in_trick = count(position.lead | position.second)
    tricks = (
        min(count(taken[position.turn]) // 3, 4) * 25
        + min(count(taken[one]) // 3, 4) * 5
        + min(count(taken[other]) // 3, 4)
    )
    # Each is one of so many values.
    facts = (
        ((role * 3 + in_trick) * 8 + count(hand) - 1, 96),
        (position.contract * 4 + role, 16),
        (_pattern(hand, unseen, order[0]), 81),
        (_pattern(hand, unseen, order[1]), 81),
        (_pattern(hand, unseen, order[2]), 81),
        (_followed(sight, one, order[0]) * 4 + _followed(sight, other, order[0]), 16),
        (_followed(sight, one, order[1]) * 4 + _followed(sight, other, order[1]), 16),
        (_followed(sight, one, order[2]) * 4 + _followed(sight, other, order[2]), 16),
        # Queens; jacks; ace, ten and king; nine, eight and seven.
        (_pattern(hand, unseen, 0b1111 << 22), 81),
        (_pattern(hand, unseen, 0b1111 << 18), 81),
        (_pattern(hand, unseen, 0b111 << 15), 27),
        (_pattern(hand, unseen, 0b111 << 12), 27),
        (_top_trumps(hand, unseen), 64),
        (count(hand & TRUMPS) * 15 + count(unseen & TRUMPS), 135),
        (_trumped(sight, one), 36),
        (_trumped(sight, other), 36),
        (_number(position.lead, order), 27),
        (_number(position.second, order), 27),
        (_trick(position, unseen), 41),
        (pot(position), 23),
        (tricks, 125),
    )
    start = 0
    for index in range(len(facts)):
        rows[index], scales[index] = start + facts[index][0], 1
        start += facts[index][1]
    own = position.turn if role == ALONE else position.declarer
    sides = points(taken[own] | sight.buried), points((taken[0] | taken[1] | taken[2]) ^ taken[own])
    index = len(facts)
    for side in range(2):
        # Points fall between two marks, so that near totals are learned together.
        mark = start + (side * 2 + (own == position.turn)) * 22 + sides[side] // POINT_STEP
        share = sides[side] % POINT_STEP / POINT_STEP
        rows[index], rows[index + 1] = mark, mark + 1
        scales[index], scales[index + 1] = 1 - share, share
        index += 2


@inner
def describe_card(sight: Sight, order: Masks, card: int) -> tuple[int, int, int]:
    """Three outputs, whose sum is the card's rating: the card, its power, and its suit."""
    position, hand, unseen = sight.position, sight.hand & suit(card), _unseen(sight) & suit(card)
    wins = position.lead != 0 and card & beaters(top_card(position)) != 0
    kind = int(_POINT_CLASS[points(card)]) * 2 + count(card & TRUMPS)
    power = (kind * 4 + min(count(unseen & above(card)), 3)) * 2 + wins
    if card & TRUMPS:
        company = 64 + count(hand & above(card)) * 8 + min(count(unseen & below(card)), 7)
    else:
        one, other = _others(position)
        voids = count(position.voids[one] & card) * 2 + count(position.voids[other] & card)
        company = ((count(hand) - 1) * 4 + count(unseen)) * 4 + voids
    return _number(card, order), 26 + power, 26 + 96 + company
