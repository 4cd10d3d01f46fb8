"""The levels that a player can choose, and the one way to ask any of them for a move."""

import random
from enum import StrEnum

from games.bots import basic, easy
from games.engine import Move, SeatView


class Level(StrEnum):
    EASY = "easy"
    BASIC = "basic"
    STRONG = "strong"


def decide(
    level: Level, view: SeatView, rng: random.Random, seconds: float = 1.0
) -> tuple[Move, ...]:
    """The bid or card of the seat in turn, or all the burials that it still owes.

    `strong` thinks less rather than take more than `seconds`. Its first call in a process also
    loads the search, and that is not counted: a server goes through `games.bots.pool` instead.
    """
    if level is Level.STRONG:
        from games.bots.search import strong

        return strong.decide(view, rng, seconds)
    if level is Level.EASY:
        return easy.decide(view, rng)
    return basic.decide(view)
