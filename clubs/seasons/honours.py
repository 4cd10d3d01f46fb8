"""Who has won what: for a club's page, and for a player's profile."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from accounts.models import User
from accounts.wordfilter import masked
from clubs.events import listing
from clubs.models import Appearance, Club, Event, RosterEntry, Season
from clubs.roster.entries import Roster
from clubs.seasons.results import results_of
from clubs.seasons.tables import Book, SeasonTable, Who
from tournaments.models import Tournament
from tournaments.rules.seasons import SeasonLine
from tournaments.rules.standings import PARTS
from tournaments.scores import in_public

TROPHY_PLACES = 3
RESULTS_SHOWN = 20
# However many share a first place.
WINNERS_NAMED = 4


class Trophy(NamedTuple):
    """For one of a season's first three places, or for winning a category or as a team."""

    season: Season
    place: int
    holders: frozenset[Who]
    category: str = ""
    team: str = ""


class RealResult(NamedTuple):
    event: Event
    place: int
    field: int
    big_points: float
    points: int


def cabinet(seasons: Sequence[Season]) -> list[tuple[Season, list[tuple[Trophy, str]]]]:
    """Each finished season's trophies, with their holders' names. The latest season is first."""
    book = Book([season for season in seasons if season.finished])
    won = [(table.season, list(_trophies(table))) for table in _latest_first(book)]
    people = book.people({who for _season, own in won for one in own for who in one.holders})
    return [
        (season, [(one, one.team or people[next(iter(one.holders))].name) for one in own])
        for season, own in won
    ]


def trophies_of(user: User) -> list[Trophy]:
    played = Event.objects.filter(tournament__entrants__user=user).values("season")
    own = Q(club__in=user.roster_entries.values("club")) | Q(pk__in=played)
    seasons = Season.objects.filter(own, finished=True, club__in=Club.objects.visible())
    book = Book(list(seasons.select_related("club")))
    names = {Who(pk) for pk, entry in book.roster.entries.items() if entry.user_id == user.pk}
    names.add(Who(None, user.pk))
    return [one for table in _latest_first(book) for one in _trophies(table) if one.holders & names]


def real_results(
    user: User, clubs: QuerySet[Club], most: int | None = RESULTS_SHOWN
) -> list[RealResult]:
    """Of the entries that they have claimed, the latest first."""
    claimed = user.roster_entries.filter(club__in=clubs)
    merged = Q(club__in=claimed.values("club"), merged_into__isnull=False)
    entries = RosterEntry.objects.filter(merged | Q(pk__in=claimed))
    targets = {
        pk: (into, own) for pk, into, own in entries.values_list("pk", "merged_into", "user")
    }

    def is_theirs(pk: int | None) -> bool:
        while pk in targets and (into := targets[pk][0]):
            pk = into
        return pk in targets and targets[pk][1] == user.pk

    own = set(filter(is_theirs, targets))
    seated = Appearance.objects.filter(entry__in=own, entrant__table__isnull=False)
    played = listing.events().filter(pk__in=seated.values("entrant__tournament"))
    events = list(played.filter(tournament__stage=Tournament.Stage.FINISHED).reverse()[:most])
    results = results_of(event.tournament for event in events)
    return [
        RealResult(event, finish.place, len(result.lines), finish.parts / PARTS, finish.points)
        for event in events
        if (result := results[event.pk]).is_whole
        for finish in [line.finish for line in result.lines if line.entry_id in own][:1]
    ]


def winners(club: Club, events: Sequence[Event]) -> list[tuple[Event, list[str]]]:
    """Of each finished event, as anyone may read them."""
    results = results_of(event.tournament for event in events)
    first = {
        pk: [line for line in result.lines[:WINNERS_NAMED] if line.finish.place == 1]
        for pk, result in results.items()
        if result.is_whole
    }
    roster = Roster.of(club) if first else Roster([])
    accounts = User.objects.filter(pk__in=[one.user_id for own in first.values() for one in own])
    nicks = dict(accounts.values_list("pk", "username"))

    def name(entry_id: int | None, user_id: int | None) -> str:
        if entry_id not in roster.entries:
            return nicks.get(user_id or 0, "?")
        entry = roster.kept_for(entry_id)
        return in_public(entry.person, entry.name_hidden).name

    return [
        (event, [name(line.entry_id, line.user_id) for line in first.get(event.pk, ())])
        for event in events
    ]


def _latest_first(book: Book) -> list[SeasonTable]:
    won = [table for table in book.tables if table.has_winners and table.stages]
    return sorted(won, key=lambda table: table.stages[-1].tournament.starts_at, reverse=True)


def _trophies(table: SeasonTable) -> Iterator[Trophy]:
    season, counted = table.season, table.counted
    for line in _down_to(TROPHY_PLACES, counted.players):
        yield Trophy(season, line.place, frozenset([line.player]))
    for category, lines in counted.categories.items():
        for line in _down_to(1, lines):
            yield Trophy(season, 1, frozenset([line.player]), category=masked(category))
    for team in _down_to(1, counted.teams):
        members = frozenset(counted.team_members[team.player])
        yield Trophy(season, 1, members, team=masked(team.player))


def _down_to(place: int, lines: Sequence[SeasonLine[Any]]) -> Iterator[SeasonLine[Any]]:
    return takewhile(lambda line: line.place <= place, lines)
