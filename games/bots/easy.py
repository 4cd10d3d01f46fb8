"""The level for learners: it plays like someone who has just learnt the rules."""

import random

from games.bots import basic
from games.engine import Action, Move, Phase, SeatView

# How often it plays a card without thinking.
LAPSE_CHANCE = 0.5


def decide(view: SeatView, rng: random.Random) -> tuple[Move, ...]:
    if view.phase is Phase.PLAYING and rng.random() < LAPSE_CHANCE:
        return (Move(Action.PLAY, rng.choice(view.playable)),)
    return basic.decide(view)
