"""Signing up for a real event with no account, and being confirmed at the door."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Self

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.limits import Limit, allow
from accounts.models import User
from accounts.nicks import search_key
from clubs.models import Event, SignUp
from clubs.roster import lists
from clubs.roster.entries import Roster
from tournaments.files.people import Person, are_from_different_towns
from tournaments.models import Entrant, Tournament
from tournaments.refusals import RefusedError

# One person may sign up a whole carful.
SIGN_UPS = Limit("club-sign-ups", count=12, seconds=3600)
KEPT_AFTER_START = timedelta(days=7)


class Names:
    """For finding a name as people type their own: in any order, with or without diacritics."""

    def __init__(self, people: Iterable[Person]) -> None:
        self._named: dict[frozenset[str], list[Person]] = {}
        for person in people:
            self._named.setdefault(self._key(person), []).append(person)

    def __contains__(self, person: Person) -> bool:
        alike = self._named.get(self._key(person), ())
        return any(not are_from_different_towns(person, other) for other in alike)

    @staticmethod
    def _key(person: Person) -> frozenset[str]:
        return frozenset(search_key(person.name).split())


@dataclass(frozen=True)
class Attendance:
    event: Event
    on_list: Names
    waiting: list[SignUp]
    # Someone who is on the list and has also signed up takes one place.
    taken: int

    @classmethod
    def of(cls, event: Event) -> Self:
        playing = Entrant.objects.filter(tournament=event.pk, status=Entrant.Status.PLAYING)
        people = [Person(*row) for row in playing.values_list("name", "town")]
        on_list, waiting = Names(people), list(event.sign_ups.order_by("pk"))
        more = sum(person_of(one) not in on_list for one in waiting)
        return cls(event, on_list, waiting, len(people) + more)

    @property
    def free(self) -> int:
        return max(self.event.room - self.taken, 0)


def is_open(event: Event) -> bool:
    tournament = event.tournament
    is_ahead = (
        tournament.stage == Tournament.Stage.PLANNED and tournament.starts_at > timezone.now()
    )
    return is_ahead and event.takes_sign_ups and not tournament.online and not event.club.closed


def person_of(sign_up: SignUp) -> Person:
    return Person(sign_up.name, sign_up.town)


@transaction.atomic
def sign_up(event: Event, person: Person, asker: str) -> SignUp:
    """Raises RefusedError."""
    event.club.locked()
    event = Event.objects.select_related("club", "tournament").get(pk=event.pk)
    if not is_open(event):
        raise RefusedError(_("Signing up for this event has closed."))
    if not allow(SIGN_UPS, asker):
        raise RefusedError(_("Too many messages at once. Wait a moment."))
    attendance = Attendance.of(event)
    if person in Names(map(person_of, attendance.waiting)):
        raise RefusedError(_("That name is signed up already. A namesake must give another town."))
    if not attendance.free and person not in attendance.on_list:
        raise RefusedError(_("All the places are taken."))
    return event.sign_ups.create(name=person.name, town=person.town)


@transaction.atomic
def confirm(event: Event, sign_up_id: int, entry_id: int | None, by: User) -> None:
    """As that entry of the roster, or as a newcomer. Raises RefusedError."""
    roster = Roster.of(event.club.locked())
    if (found := event.sign_ups.filter(pk=sign_up_id).first()) is None:
        return
    if entry_id is None:
        roster.require_room(1)
        entry_id = event.club.roster.create(name=found.name, town=found.town).pk
    else:
        roster.require(entry_id)
    lists.tick(event, [entry_id], [], by)
    found.delete()


def purge() -> None:
    past = timezone.now() - KEPT_AFTER_START
    if (old := SignUp.objects.filter(event__tournament__starts_at__lt=past)).exists():
        old.delete()
