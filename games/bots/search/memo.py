"""A few numbers remembered for each set of cards, while one sample of layouts is weighed."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.search.jit import inner

SLOT_BITS, NUMBERS = 12, 3
# Odd, so that multiplying by it loses nothing.
MIXER = 0x5851F42D4C957F2D
EMPTY = -1


class Memo(NamedTuple):
    keys: NDArray[np.int64]
    numbers: NDArray[np.float64]


def new_memo() -> Memo:
    return Memo(np.full(1 << SLOT_BITS, EMPTY, np.int64), np.empty((1 << SLOT_BITS, NUMBERS)))


@inner
def claim(memo: Memo, key: int) -> tuple[int, bool]:
    """The key's slot, and whether the caller has to fill in its numbers."""
    slot = key * MIXER >> 64 - SLOT_BITS & (1 << SLOT_BITS) - 1
    is_new, memo.keys[slot] = memo.keys[slot] != key, key
    return slot, is_new
