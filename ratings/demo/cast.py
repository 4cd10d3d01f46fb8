"""The demo's players: their nicks, skill and appetite for play."""

import random
from dataclasses import dataclass
from itertools import count, islice

from accounts.models import User
from games.bots import Level, decide
from games.engine import Action, Move, Phase, SeatView

# fmt: off
WORDS = (
    "Ozols", "Lapsa", "Dzintars", "Vētra", "Lācēns", "Pūce", "Kadiķis", "Rūsa", "Āpsis", "Smilga",
    "Ezītis", "Dzērve", "Vilks", "Rasa", "Sams", "Cīrulis", "Bebrs", "Kļava", "Zutis", "Migla",
    "Медведь", "Сова", "Ёжик", "Берёза", "Lūsis", "Vāvere", "Stārķis", "Avene", "Alnis", "Līdaka",
)
# fmt: on
EASY_SHARE = 0.3
MAX_SLOPPINESS = 0.4
APPETITES = (1, 2, 3, 5)


@dataclass(frozen=True)
class Player:
    user: User
    level: Level
    # How often a card is played without a thought.
    sloppiness: float
    appetite: int

    def __call__(self, view: SeatView, rng: random.Random) -> tuple[Move, ...]:
        if view.phase is Phase.PLAYING and rng.random() < self.sloppiness:
            return (Move(Action.PLAY, rng.choice(view.playable)),)
        return decide(self.level, view, rng)


def create_players(number: int, rng: random.Random) -> list[Player]:
    """Their accounts have no password, so nobody can log in to them."""
    nicks = (f"{word}_{lap}" if lap > 1 else word for lap in count(1) for word in WORDS)
    free = (nick for nick in nicks if not User.objects.mistakable_for(nick).exists())
    return [
        Player(
            User.objects.create_user(nick),
            Level.EASY if rng.random() < EASY_SHARE else Level.BASIC,
            rng.uniform(0, MAX_SLOPPINESS),
            rng.choice(APPETITES),
        )
        for nick in islice(free, number)
    ]


def pick_three(players: list[Player], rng: random.Random) -> list[Player]:
    chosen: list[Player] = []
    while len(chosen) < 3:
        [player] = rng.choices(players, [player.appetite for player in players])
        if player not in chosen:
            chosen.append(player)
    return chosen
