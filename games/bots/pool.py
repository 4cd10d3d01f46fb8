"""Thinking away from the event loop."""

import random

from games.bots.levels import Level, decide
from games.engine import Move, SeatView


async def think(level: Level, view: SeatView) -> tuple[Move, ...]:
    return decide(level, view, random.SystemRandom())
