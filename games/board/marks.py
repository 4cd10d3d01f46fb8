"""Each player's mark: a sign, most of them from Latvian ornament, on one of several colours."""

from collections.abc import Iterable
from typing import NamedTuple

from games.flow.state import Occupant

# The ids in static/games/marks.svg. Whoever has chosen none is given an ornament.
ORNAMENTS = (
    *("auseklis", "saule", "jumis", "mara", "zalktis", "laima"),
    *("aka", "austra", "meness", "udens", "dievs", "usins"),
)
SIGNS = (*ORNAMENTS, "kreici", "piki", "erci", "karavi")
# The colours in static/games/marks.css.
TONES = range(1, 9)
# It shares no factor with the number of ornaments, so that every pair of the two occurs.
GIVEN_TONES = 7
COMPUTERS_TONE = 0


class Mark(NamedTuple):
    sign: str
    tone: int

    @property
    def code(self) -> str:
        """As an account and a table store it."""
        return f"{self.sign}-{self.tone}"


_BY_CODE = {Mark(sign, tone).code: Mark(sign, tone) for sign in SIGNS for tone in TONES}


def mark_of(user_id: int, chosen: str) -> Mark:
    return _BY_CODE.get(chosen) or Mark(
        ORNAMENTS[user_id % len(ORNAMENTS)], 1 + user_id % GIVEN_TONES
    )


def marks(players: Iterable[Occupant | None]) -> list[Mark]:
    """By seat. Of two people with one mark, one gets another colour, and a chosen mark stays."""
    seats = list(enumerate(players))
    given: dict[int, Mark] = {}
    for seat, player in sorted(seats, key=lambda each: not (each[1] and each[1].mark)):
        if player is None or player.user_id is None:
            given[seat] = Mark(ORNAMENTS[-1 - seat], COMPUTERS_TONE)
            continue
        mark = mark_of(player.user_id, player.mark)
        while mark in given.values():
            mark = Mark(mark.sign, 1 + mark.tone % GIVEN_TONES)
        given[seat] = mark
    return [given[seat] for seat, _player in seats]
