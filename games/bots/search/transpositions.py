"""The transposition table: bounds on the values of positions at the start of a trick.

An entry holds its whole position, so it is true in every deal and a table never needs clearing.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.bots.bits import mask_of
from games.bots.position import Masks
from games.bots.search.jit import inner
from games.engine.cards import DECK

Transpositions: TypeAlias = NDArray[np.int64]

DECK_SIZE = len(DECK)
SEAT_BITS = 2
KEY_BITS = SEAT_BITS * DECK_SIZE + SEAT_BITS
KEY_MASK = (1 << KEY_BITS) - 1
# Odd, so that multiplying by it loses nothing.
KEY_MIXER = 0x1E3779B97F4A7D
SLOT_BITS = 16
TAG_BITS = KEY_BITS - SLOT_BITS
TAG_MASK = (1 << TAG_BITS) - 1
BOUND_BITS = 7
BOUND_MASK = (1 << BOUND_BITS) - 1
EMPTY = -1
# Cards that can stand in for the next higher one once it is gone.
UNDER_AN_EQUAL = mask_of(("QS", "QH", "QD", "JS", "JH", "JD", "8D", "7D"))
LONGEST_SLIDE = 3


def new_table() -> Transpositions:
    return np.full(1 << SLOT_BITS, EMPTY, dtype=np.int64)


@inner
def key_of(hands: Masks, leader: int) -> int:
    """The position as one well-mixed number, the same whichever of equal cards are gone."""
    first, second = hands[0] | hands[2], hands[1] | hands[2]
    for _ in range(LONGEST_SLIDE):
        sliding = (first | second) & UNDER_AN_EQUAL & ~((first | second) >> 1)
        first, second = first + (first & sliding), second + (second & sliding)
    return ((first << DECK_SIZE | second) << SEAT_BITS | leader) * KEY_MIXER & KEY_MASK


@inner
def recall(table: Transpositions, key: int, low: int, high: int) -> tuple[int, int]:
    """The bounds stored for a position, or else the ones given."""
    entry = table[key >> TAG_BITS]
    if entry >> 2 * BOUND_BITS == key & TAG_MASK:
        return entry >> BOUND_BITS & BOUND_MASK, entry & BOUND_MASK
    return low, high


@inner
def remember(table: Transpositions, key: int, low: int, high: int) -> None:
    table[key >> TAG_BITS] = ((key & TAG_MASK) << BOUND_BITS | low) << BOUND_BITS | high
