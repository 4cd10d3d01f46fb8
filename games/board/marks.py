"""Each player's mark: a sign of Latvian ornament, on one of several colours."""

from collections.abc import Iterable
from typing import NamedTuple

from games.flow.state import Occupant

# The ids in static/games/marks.svg.
SIGNS = (
    *("auseklis", "saule", "jumis", "mara", "zalktis", "laima"),
    *("aka", "austra", "meness", "udens", "dievs", "usins"),
)
# It shares no factor with the number of signs, so that every pair of the two occurs.
TONES = 7
COMPUTERS_TONE = 0


class Mark(NamedTuple):
    sign: str
    tone: int


def marks(players: Iterable[Occupant | None]) -> list[Mark]:
    """By seat. A person's mark follows them from table to table, unless a neighbour has it."""
    given: list[Mark] = []
    for seat, player in enumerate(players):
        if player is None or player.user_id is None:
            given.append(Mark(SIGNS[-1 - seat], COMPUTERS_TONE))
            continue
        sign = SIGNS[player.user_id % len(SIGNS)]
        choices = (Mark(sign, 1 + (player.user_id + step) % TONES) for step in range(TONES))
        given.append(next(mark for mark in choices if mark not in given))
    return given
