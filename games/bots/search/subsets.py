"""Drawing several cards with one random number, which is most of the cost of a layout."""

import math
import random

import numpy as np

from games.bots.bits import count, weakest
from games.bots.search.jit import inner
from games.engine import DECK

_SIZES = range(len(DECK) + 1)
# The ways to choose, by the number of cards and then the number wanted.
WAYS = np.array([[math.comb(cards, wanted) for wanted in _SIZES] for cards in _SIZES])


@inner
def random_subset(cards: int, wanted: int) -> int:
    return nth_subset(cards, wanted, int(random.random() * WAYS[count(cards), wanted]))


@inner
def nth_subset(cards: int, wanted: int, number: int) -> int:
    """Those without the weakest card are numbered first, and so on for each card."""
    chosen = 0
    for rest in range(count(cards) - 1, -1, -1):
        card, without = weakest(cards), WAYS[rest, wanted]
        taken = number >= without
        chosen, cards = chosen | card * taken, cards ^ card
        number, wanted = number - without * taken, wanted - taken
    return chosen
