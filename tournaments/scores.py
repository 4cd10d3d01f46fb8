"""A stored tournament's entrants, results and standings."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from django.db.models import TextField
from django.db.models.functions import Cast

from accounts.wordfilter import masked
from tournaments.files.cells import name_order
from tournaments.files.people import Person, labels, spelt_alike
from tournaments.models import Entrant, Tournament
from tournaments.rules import prizes
from tournaments.rules.standings import Standing, TableResult, standings

RESULTS_CACHED = 4096
# In any language, as pages are cached for all of them.
NO_NAME = "Anonīms"


class Naming(Enum):
    """How the names that a desk typed are shown."""

    # At the desk, and on the papers by which people find their seats.
    AS_TYPED = auto()
    # What the desk projects, prints and downloads: none that is hidden.
    TO_PUBLISH = auto()
    # Also with any swearing masked, for which the filter can mistake a surname.
    FOR_STRANGERS = auto()

    def of(self, person: Person, is_hidden: bool) -> Person:
        is_changed = self is Naming.FOR_STRANGERS or (is_hidden and self is Naming.TO_PUBLISH)
        return in_public(person, is_hidden) if is_changed else person


class Player(NamedTuple):
    # No two have the same.
    name: str
    user_id: int | None
    status: str
    has_profile: bool
    person: Person
    # They have asked that strangers do not read their name.
    is_hidden: bool = False

    @property
    def town(self) -> str:
        """Unless the name has it already."""
        return self.person.town if self.name == self.person.name else ""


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
    # The round and number of each real table whose result is being corrected.
    missing: list[tuple[int, int]]

    @classmethod
    def of(cls, tournament: Tournament, naming: Naming = Naming.AS_TYPED) -> Self:
        # Tables first: whoever sat at one stays an entrant, so none can be missing.
        finished = tournament.tables.filter(finished=True)
        columns = ("players", "points", "absent", "zoles")
        rows = finished.values_list("number", "round", *(Cast(c, TextField()) for c in columns))
        tables = [(number, _result(*rest)) for number, *rest in rows]
        players = _accounts(tournament) if tournament.online else _names(tournament, naming)
        in_order = dict(sorted(players.items(), key=lambda item: name_order(item[1].name)))
        return cls(in_order, tables, [] if tournament.online else _missing(tournament))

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

    @cached_property
    def teams(self) -> list[prizes.TeamStanding[int]]:
        return prizes.by_team(self.standings, self.team_of)

    @cached_property
    def team_of(self) -> dict[int, str]:
        return {pk: player.person.team for pk, player in self.players.items()}

    @cached_property
    def categories(self) -> dict[str, list[Standing[int]]]:
        own = {pk: player.person.categories for pk, player in self.players.items()}
        return prizes.by_category(self.standings, own)

    @cached_property
    def most_zoles(self) -> list[Standing[int]]:
        return prizes.most_zoles(self.standings)

    def named_standings(self) -> list[Standing[str]]:
        return [
            Standing(**vars(line) | {"player": self.players[line.player].name})
            for line in self.standings
        ]

    def named_tables(self) -> list[tuple[int, TableResult[str]]]:
        return [
            (number, TableResult(t.round, self.names(t.players), t.points, t.absent, t.zoles))
            for number, t in self.tables
        ]

    def names(self, seats: Sequence[int | None]) -> list[str | None]:
        return [None if pk is None else self.players[pk].name for pk in seats]


def listed_people(tournament: Tournament) -> dict[int, Person]:
    """The entrants at real tables, in the order in which they came."""
    rows = tournament.entrants.order_by("pk").values_list(
        "pk", "name", "town", "team", "categories"
    )
    return {pk: Person(name, town, team, tuple(own)) for pk, name, town, team, own in rows}


def _accounts(tournament: Tournament) -> dict[int, Player]:
    rows = tournament.entrants.values_list(
        "pk", "user__username", "user", "status", "user__is_active"
    )
    return {
        pk: Player(nick or "", user, status, bool(active), Person(nick or ""))
        for pk, nick, user, status, active in rows
    }


def _names(tournament: Tournament, naming: Naming) -> dict[int, Player]:
    people = spelt_alike(listed_people(tournament))
    rows = list(tournament.entrants.values_list("pk", "status", "name_hidden"))
    statuses = {pk: status for pk, status, _is_hidden in rows}
    shown = {pk for pk, _status, is_hidden in rows if not is_hidden}
    people = {pk: naming.of(person, pk not in shown) for pk, person in people.items()}
    return {
        pk: Player(label, None, statuses.get(pk, ""), False, people[pk], pk not in shown)
        for pk, label in labels(people).items()
    }


@lru_cache(maxsize=RESULTS_CACHED)
def in_public(person: Person, is_hidden: bool) -> Person:
    """A hidden name keeps its team and categories, so that their standings still add up."""
    person = person._replace(name=NO_NAME, town="") if is_hidden else person
    name, town, team = map(masked, (person.name, person.town, person.team))
    return Person(name, town, team, tuple(map(masked, person.categories)))


def _missing(tournament: Tournament) -> list[tuple[int, int]]:
    tables = tournament.tables.filter(finished=False)
    past = tables.filter(round__lt=tournament.round) if tournament.is_open else tables
    return list(past.values_list("round", "number"))
