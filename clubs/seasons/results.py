"""How finished events ended. Any number of them are read in two queries, once for each change."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from tournaments.models import Entrant, RoundTable, Tournament
from tournaments.rules.seasons import Finish, finishes
from tournaments.rules.standings import TableResult, standings

EVENTS_CACHED = 1000


class Line(NamedTuple):
    # A real event's entrant has the first, and an online one's the second.
    entry_id: int | None
    user_id: int | None
    team: str
    categories: tuple[str, ...]
    finish: Finish


@dataclass(frozen=True, eq=False)
class Result:
    # Of those who played, the best first.
    lines: list[Line]
    # Not while a table's result is being corrected.
    is_whole: bool


def results_of(tournaments: Iterable[Tournament]) -> dict[int, Result]:
    """By id, for those that are finished."""
    finished = (one for one in tournaments if one.stage == Tournament.Stage.FINISHED)
    slots = {one.pk: _slot(one.code, one.version) for one in finished}
    for pk, result in _read([pk for pk, slot in slots.items() if not slot]).items():
        slots[pk][:] = [result]
    return {pk: slot[0] for pk, slot in slots.items()}


@lru_cache(maxsize=EVENTS_CACHED)
def _slot(code: str, version: int) -> list[Result]:
    """Empty until it is filled, which lets all that are missing be read together."""
    return []


def _read(ids: list[int]) -> dict[int, Result]:
    tables, broken = defaultdict(list), set()
    columns = ("tournament", "tournament__online", "finished", "round", "players", "points")
    rows = RoundTable.objects.filter(tournament__in=ids).order_by()
    for pk, online, finished, *table in rows.values_list(*columns, "absent"):
        if finished:
            tables[pk].append(TableResult(*table))
        elif not online:
            broken.add(pk)
    entrants = defaultdict[int, dict[int, tuple[object, ...]]](dict)
    placed = Entrant.objects.filter(tournament__in=ids).exclude(status=Entrant.Status.DISQUALIFIED)
    own = ("appearance__entry", "user", "team", "categories")
    for pk, entrant, entry, user, team, categories in placed.values_list("tournament", "pk", *own):
        entrants[pk][entrant] = entry, user, team, tuple(categories)
    return {
        pk: Result(
            [
                Line._make((*entrants[pk][entrant], finish))
                for entrant, finish in finishes(standings(sorted(entrants[pk]), tables[pk])).items()
            ],
            pk not in broken,
        )
        for pk in ids
    }
