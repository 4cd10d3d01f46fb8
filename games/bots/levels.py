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
    """The bid or card of the seat in turn, or all the burials that it still owes."""
    if level is Level.EASY:
        return easy.decide(view, rng)
    return basic.decide(view)
