"""A stored tournament's entrants, results and standings."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from django.db.models import TextField
from django.db.models.functions import Cast

from tournaments.files.cells import name_order
from tournaments.models import Entrant, Tournament
from tournaments.rules.standings import Standing, TableResult, standings

RESULTS_CACHED = 4096


class Player(NamedTuple):
    name: str
    user_id: int | None
    status: str
    has_profile: bool


@lru_cache(maxsize=RESULTS_CACHED)
def _result(round_number: int, *lists: str) -> TableResult[int]:
    """From the stored text, so that a change decodes and scores only the table that changed."""
    return TableResult(round_number, *map(json.loads, lists))


@dataclass
class Scores:
    # By the entrant's id, in the order of their names.
    players: dict[int, Player]
    # The finished tables, each with its number.
    tables: list[tuple[int, TableResult[int]]]

    @classmethod
    def of(cls, tournament: Tournament) -> Self:
        # Tables first: whoever sat at one stays an entrant, so none can be missing.
        finished = tournament.tables.filter(finished=True)
        lists = (Cast(column, TextField()) for column in ("players", "points", "absent"))
        rows = finished.values_list("number", "round", *lists)
        tables = [(number, _result(*rest)) for number, *rest in rows]
        columns = ("pk", "name", "user__username", "user", "status", "user__is_active")
        players = {
            pk: Player(nick or name, user, status, bool(active))
            for pk, name, nick, user, status, active in tournament.entrants.values_list(*columns)
        }
        return cls(dict(sorted(players.items(), key=lambda item: name_order(item[1].name))), tables)

    @cached_property
    def disqualified(self) -> dict[int, Player]:
        return {pk: p for pk, p in self.players.items() if p.status == Entrant.Status.DISQUALIFIED}

    @cached_property
    def standings(self) -> list[Standing[int]]:
        placed = (pk for pk in self.players if pk not in self.disqualified)
        return standings(placed, (result for _, result in self.tables))

    @cached_property
    def places(self) -> dict[int, int]:
        """Of those who have a result."""
        return {line.player: line.place for line in self.standings if line.rounds}

    def named_standings(self) -> list[Standing[str]]:
        return [
            Standing(
                self.players[line.player].name, line.place, line.parts, line.points, line.rounds
            )
            for line in self.standings
        ]

    def named_tables(self) -> list[tuple[int, TableResult[str]]]:
        return [
            (number, TableResult(t.round, self.names(t.players), t.points, t.absent))
            for number, t in self.tables
        ]

    def names(self, seats: Sequence[int | None]) -> list[str | None]:
        return [None if pk is None else self.players[pk].name for pk in seats]
