"""The roster itself. Each change raises RefusedError, and then nothing has changed."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Any, Self

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from clubs.models import Club, RosterEntry
from tournaments.files.cells import name_order
from tournaments.files.people import Person, Roll, labels
from tournaments.models import Entrant, Tournament
from tournaments.refusals import RefusedError

MOST_ENTRIES = 3000
# Every event has the roster's. A team and categories may change over the years.
EVERYWHERE = ("name", "town", "name_hidden")
FROM_NOW_ON = ("team", "categories")


class Roster:
    """A club's entries as they were read, with the merged ones."""

    def __init__(self, entries: Iterable[RosterEntry]) -> None:
        self.entries = {entry.pk: entry for entry in entries}

    @classmethod
    def of(cls, club: Club) -> Self:
        return cls(club.roster.order_by("pk"))

    @cached_property
    def kept(self) -> dict[int, RosterEntry]:
        """One for each person, in the order of their names."""
        own = (entry for entry in self.entries.values() if entry.merged_into_id is None)
        return {entry.pk: entry for entry in sorted(own, key=lambda one: name_order(one.name))}

    @cached_property
    def labels(self) -> dict[int, str]:
        return labels({pk: entry.person for pk, entry in self.kept.items()})

    @cached_property
    def roll(self) -> Roll:
        return Roll({pk: entry.person for pk, entry in self.kept.items()})

    def kept_for(self, pk: int) -> RosterEntry:
        entry = self.entries[pk]
        while entry.merged_into_id:
            entry = self.entries[entry.merged_into_id]
        return entry

    def spellings(self, entry: RosterEntry) -> list[int]:
        """Its own id, and those of the entries that were merged into it."""
        return [pk for pk in self.entries if self.kept_for(pk).pk == entry.pk]

    def require(self, pk: int) -> RosterEntry:
        if pk not in self.kept:
            raise RefusedError(_("That entry has been merged or removed meanwhile."))
        return self.kept[pk]

    def require_room(self, count: int) -> None:
        if len(self.entries) + count > MOST_ENTRIES:
            raise RefusedError(_("A roster has at most 3,000 people."))


@transaction.atomic
def add(club: Club, person: Person) -> RosterEntry:
    """Someone who was removed comes back."""
    roster = Roster.of(club.locked())
    if pk := roster.roll.same(person):
        if not club.roster.filter(pk=pk, is_former=True).update(is_former=False):
            problem = _("%(name)s is on the roster already. To add a namesake, give both a town.")
            raise RefusedError(problem % {"name": roster.labels[pk]})
        return roster.entries[pk]
    roster.require_room(1)
    return club.roster.create(**person._asdict())


@transaction.atomic
def correct(
    club: Club, pk: int, details: Mapping[str, Any], in_played_stages: bool = False
) -> None:
    """A new team or category holds from now on, or also in the seasons that are still running."""
    roster = Roster.of(club.locked())
    entry = roster.require(pk)
    for name, value in details.items():
        setattr(entry, name, value)
    entry.save(update_fields=list(details))
    spellings = roster.spellings(entry)
    if details.keys() & EVERYWHERE:
        copy_to_events(entry, spellings)
    reached = Q(tournament__stage__in=Tournament.OPEN)
    if in_played_stages:
        reached |= Q(tournament__event__season__finished=False)
    if names := [name for name in FROM_NOW_ON if name in details or in_played_stages]:
        _rewrite(entrants_of(spellings).filter(reached), {n: getattr(entry, n) for n in names})


@transaction.atomic
def remove(club: Club, pk: int) -> None:
    """They leave the lists of coming events. Someone with results stays, out of the way."""
    roster = Roster.of(club.locked())
    entrants = entrants_of(roster.spellings(roster.require(pk)))
    strike_off(entrants.filter(tournament__stage=Tournament.Stage.PLANNED))
    if entrants.exclude(table=None).exists():
        club.roster.filter(pk=pk).update(is_former=True)
    else:
        strike_off(entrants)
        club.roster.filter(pk=pk).delete()


def entrants_of(entry_ids: Collection[int]) -> QuerySet[Entrant]:
    return Entrant.objects.filter(appearance__entry__in=entry_ids)


def copy_to_events(entry: RosterEntry, spellings: Collection[int]) -> None:
    _rewrite(entrants_of(spellings), {name: getattr(entry, name) for name in EVERYWHERE})


def strike_off(entrants: QuerySet[Entrant]) -> None:
    """Those of them who were never seated."""
    _lock_and_renew(entrants.filter(table=None))
    entrants.filter(table=None).delete()


def _rewrite(entrants: QuerySet[Entrant], columns: Mapping[str, Any]) -> None:
    _lock_and_renew(entrants)
    entrants.update(**columns)


def _lock_and_renew(entrants: QuerySet[Entrant]) -> None:
    """Their tournaments, whose pages are cached for each version."""
    Tournament.objects.filter(pk__in=entrants.values("tournament")).update(version=F("version") + 1)
