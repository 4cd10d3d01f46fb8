"""Seasons' tables. Nothing of them is stored, so a corrected result or a merge shows at once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from accounts.models import User
from accounts.nicks import search_key
from clubs.models import Event, RosterEntry, Season
from clubs.roster.entries import Roster
from clubs.seasons.results import Line, Result, results_of
from clubs.seasons.stages import all_stages
from tournaments.files.people import Person, labels
from tournaments.rules.seasons import (
    Counting,
    Finish,
    SeasonLine,
    placed,
    season_table,
    team_finishes,
)
from tournaments.scores import Naming

TABLES_CACHED = 128


class Who(NamedTuple):
    """An entry of the roster, or else an account that has none."""

    entry_id: int | None
    user_id: int | None = None


class Claimed(NamedTuple):
    user_id: int
    entry_id: int
    team: str
    categories: tuple[str, ...]


class Links(NamedTuple):
    """All of a roster that counting depends on."""

    # Each merged entry, with the one that stays and its team.
    merged: tuple[tuple[int, int, str], ...]
    claimed: tuple[Claimed, ...]

    @classmethod
    def of(cls, roster: Roster) -> "Links":
        entries = roster.entries.values()
        kept = {one.pk: roster.kept_for(one.pk) for one in entries if one.merged_into_id}
        return cls(
            tuple((pk, one.pk, one.team) for pk, one in kept.items()),
            tuple(
                Claimed(one.user_id, one.pk, one.team, tuple(one.categories))
                for one in entries
                if one.user_id
            ),
        )


@dataclass(frozen=True, eq=False)
class Counted:
    players: list[SeasonLine[Who]]
    teams: list[SeasonLine[str]]
    categories: dict[str, list[SeasonLine[Who]]]
    team_members: dict[str, set[Who]]


@dataclass(frozen=True)
class SeasonTable:
    season: Season
    stages: list[Event]
    # The finished ones, each with its number. A line has a mark for each.
    played: list[tuple[int, Event]]
    # Those of them in which a table's result is being corrected.
    unsettled: list[Event]
    counted: Counted

    @property
    def has_winners(self) -> bool:
        """Not while a stage is being corrected, or has been opened again."""
        is_played = len(self.played) == len(self.stages)
        return self.season.finished and is_played and not self.unsettled


class Book:
    """The tables of any seasons, and the names in them, in a fixed number of queries."""

    def __init__(self, seasons: Sequence[Season]) -> None:
        stages = defaultdict(list)
        for stage in all_stages().filter(season__in=seasons):
            stages[stage.season_id].append(stage)
        results = results_of(stage.tournament for own in stages.values() for stage in own)
        # After the results, so that it has everyone who is in them.
        entries = RosterEntry.objects.filter(club__in={season.club_id for season in seasons})
        self.roster = Roster(entries.order_by("pk"))
        by_club = defaultdict(list)
        for entry in self.roster.entries.values():
            by_club[entry.club_id].append(entry)
        links = {pk: Links.of(Roster(own)) for pk, own in by_club.items()}
        self.tables = [
            _table(season, stages[season.pk], results, links.get(season.club_id, Links((), ())))
            for season in seasons
        ]

    def people(self, wanted: Iterable[Who], masks: bool = True) -> dict[Who, Person]:
        """Never with a hidden name. Organisers print a surname whole that the filter mistakes."""
        wanted = sorted(wanted, key=lambda who: (who.entry_id or 0, who.user_id or 0))
        accounts = User.objects.filter(pk__in=[who.user_id for who in wanted if who.user_id])
        nicks, found = dict(accounts.values_list("pk", "username")), {}
        naming = Naming.FOR_STRANGERS if masks else Naming.TO_PUBLISH
        for who in wanted:
            if entry := self.roster.entries.get(who.entry_id or 0):
                found[who] = naming.of(entry.person, entry.name_hidden)._replace(team="")
            else:
                found[who] = Person(nicks.get(who.user_id or 0, "?"))
        return found


def named(people: dict[Who, Person]) -> dict[Who, Person]:
    """With namesakes told apart."""
    return {
        who: people[who] if label == people[who].name else Person(label)
        for who, label in labels(people).items()
    }


def _table(
    season: Season, stages: list[Event], results: dict[int, Result], links: Links
) -> SeasonTable:
    played = [(number, stage) for number, stage in enumerate(stages, 1) if stage.pk in results]
    unsettled = [stage for _number, stage in played if not results[stage.pk].is_whole]
    counted = _count(tuple(results[stage.pk] for _number, stage in played), season.counting, links)
    return SeasonTable(season, stages, played, unsettled, counted)


@lru_cache(maxsize=TABLES_CACHED)
def _count(results: tuple[Result, ...], counting: Counting, links: Links) -> Counted:
    merged = {pk: (kept, team) for pk, kept, team in links.merged}
    claimed = {one.user_id: one for one in links.claimed}
    team_name, category_name = _first_spelling(), _first_spelling()
    team_members, in_category = defaultdict[str, set[Who]](set), defaultdict[str, set[Who]](set)

    def identify(line: Line) -> tuple[Who, str, tuple[str, ...]]:
        if line.entry_id:
            # A misspelt name came as a newcomer, with no team.
            kept, team = merged.get(line.entry_id, (line.entry_id, ""))
            return Who(kept), line.team or team, line.categories
        if own := claimed.get(line.user_id or 0):
            return Who(own.entry_id), own.team, own.categories
        return Who(None, line.user_id), "", ()

    stages, team_stages = [], []
    for result in results:
        stage, teams = dict[Who, Finish](), dict[Who, str]()
        for line in result.lines:
            who, team, categories = identify(line)
            stage.setdefault(who, line.finish)
            if team:
                teams[who] = team_name(team)
                team_members[teams[who]].add(who)
            for category in categories:
                in_category[category_name(category)].add(who)
        stages.append(stage)
        team_stages.append(team_finishes(stage, teams))
    players = season_table(stages, counting)
    lines = {line.player: line for line in players}
    by_category = {
        name: placed((lines[who] for who in in_category[name]), counting.way)
        for name in sorted(in_category, key=search_key)
    }
    return Counted(players, season_table(team_stages, counting), by_category, dict(team_members))


def _first_spelling() -> Callable[[str], str]:
    """Gives a name as it first came, whatever its case and diacritics later."""
    first: dict[str, str] = {}
    return cache(lambda name: first.setdefault(search_key(name), name))
