"""A stored tournament's entrants, results and standings."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from tournaments.files.cells import name_order
from tournaments.models import Entrant, Tournament
from tournaments.rules.standings import Standing, TableResult, standings


class Player(NamedTuple):
    name: str
    user_id: int | None
    status: str
    has_profile: bool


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
        rows = finished.values_list("number", "round", "players", "points", "absent")
        tables = [(number, TableResult[int](*rest)) for number, *rest in rows]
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
