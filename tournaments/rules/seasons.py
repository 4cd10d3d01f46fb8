"""A season's table: what each stage is worth, and which stages count."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import Generic, NamedTuple

from tournaments.rules.standings import PARTS, Player, Standing, in_places

# Whole wherever it can be, as fractions are slow to add and compare.
Worth = int | Fraction


class Way(StrEnum):
    BIG_POINTS = "big_points"
    PLACE = "place"
    PLACE_POINTS = "place_points"


class Counting(NamedTuple):
    way: Way = Way.BIG_POINTS
    # None for every stage.
    best: int | None = None
    # From first place down. Later places get nothing.
    place_points: tuple[int, ...] = ()


class Finish(NamedTuple):
    """How someone ended a stage that they played in."""

    place: int
    # Big points, in `PARTS`.
    parts: int
    points: int


class Mark(NamedTuple):
    """One stage in one line of the table."""

    # None for a missed stage that is worth nothing.
    worth: Worth | None
    counts: bool
    finish: Finish | None


@dataclass
class SeasonLine(Generic[Player]):
    player: Player
    total: Worth
    # The game points of the stages that count.
    points: int
    # In all stages, whether or not they count.
    wins: int
    marks: list[Mark]
    place: int = 0


_MISSED = Mark(None, False, None)


def finishes(lines: Iterable[Standing[Player]]) -> dict[Player, Finish]:
    """Someone who was only on the list, or never came, has missed the stage."""
    return {one.player: Finish(one.place, one.parts, one.points) for one in lines if one.has_played}


def team_finishes(stage: Mapping[Player, Finish], teams: Mapping[Player, str]) -> dict[str, Finish]:
    """Teams are placed in each stage as in any tournament, and then counted as players are."""
    totals: dict[str, Standing[str]] = {}
    for player, finish in stage.items():
        if name := teams.get(player):
            total = totals.setdefault(name, Standing(name, has_played=True))
            total.parts += finish.parts
            total.points += finish.points
    return finishes(in_places(totals.values()))


def season_table(
    stages: Sequence[Mapping[Player, Finish]], counting: Counting
) -> list[SeasonLine[Player]]:
    """Of all who have played. Equals share a place, in the order in which they first appear."""
    played: defaultdict[Player, dict[int, tuple[Worth, Finish]]] = defaultdict(dict)
    for number, stage in enumerate(stages):
        sharing = Counter(finish.place for finish in stage.values())
        for player, finish in stage.items():
            played[player][number] = _worth(finish, sharing[finish.place], counting), finish
    missed = 1 + max(map(len, stages), default=0)
    lines = (_line(player, own, len(stages), missed, counting) for player, own in played.items())
    return placed(lines, counting.way)


def placed(lines: Iterable[SeasonLine[Player]], way: Way) -> list[SeasonLine[Player]]:
    """Copies of them, with their places among themselves, as in a category."""

    def merit(line: SeasonLine[Player]) -> tuple[Worth, int, int]:
        total = -line.total if way is Way.PLACE else line.total
        return total, 0 if way is Way.BIG_POINTS else line.wins, line.points

    places: dict[object, int] = {}
    return [
        SeasonLine(**vars(line) | {"place": places.setdefault(merit(line), place)})
        for place, line in enumerate(sorted(lines, key=merit, reverse=True), 1)
    ]


def _worth(finish: Finish, sharing: int, counting: Counting) -> Worth:
    if counting.way is Way.PLACE:
        return finish.place
    if counting.way is Way.BIG_POINTS:
        return _divided(finish.parts, PARTS)
    ahead = finish.place - 1
    return _divided(sum(counting.place_points[ahead : ahead + sharing]), sharing)


@lru_cache(maxsize=4096)
def _divided(whole: int, by: int) -> Worth:
    return Fraction(whole, by) if whole % by else whole // by


def _line(
    player: Player,
    played: Mapping[int, tuple[Worth, Finish]],
    stages: int,
    missed: int,
    counting: Counting,
) -> SeasonLine[Player]:
    by_place = counting.way is Way.PLACE

    def merit(number: int) -> tuple[Worth, int]:
        worth, finish = played[number]
        return -worth if by_place else worth, finish.points

    # Of equal stages the earlier counts, and any that was played before any that was missed.
    order = sorted(played, key=merit, reverse=True)
    order += [number for number in range(stages) if by_place and number not in played]
    counted, marks = set(order[: counting.best]), [_MISSED] * stages
    for number in order:
        worth, finish = played.get(number) or (missed, None)
        marks[number] = Mark(worth, number in counted, finish)
    return SeasonLine(
        player,
        total=sum(marks[number].worth or 0 for number in counted),
        points=sum(played[number][1].points for number in counted & played.keys()),
        wins=sum(finish.place == 1 for _worth, finish in played.values()),
        marks=marks,
    )
