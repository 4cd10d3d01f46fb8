"""Places in a challenge, and a group's running score. No Django."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

# Nobody wins alone.
FEWEST_FINISHERS = 2


@dataclass(frozen=True)
class Record:
    user_id: int
    wins: int
    played: int
    points: int


def places(totals: Mapping[int, int]) -> dict[int, int]:
    """From each finisher's game points. Equal totals share a place."""
    return {user: 1 + sum(other > own for other in totals.values()) for user, own in totals.items()}


def winners(totals: Mapping[int, int]) -> list[int]:
    first = [user for user, place in places(totals).items() if place == 1]
    return first if len(totals) >= FEWEST_FINISHERS else []


def running_score(challenges: Iterable[Mapping[int, int]]) -> list[Record]:
    """The most wins first, and then the most points. A shared first place is a win for each."""
    wins: Counter[int] = Counter()
    played: Counter[int] = Counter()
    points: Counter[int] = Counter()
    for totals in challenges:
        if won := winners(totals):
            wins.update(won)
            played.update(totals.keys())
            points.update(totals)
    records = (Record(user, wins[user], played[user], points[user]) for user in played)
    return sorted(records, key=lambda each: (-each.wins, -each.points, each.user_id))
