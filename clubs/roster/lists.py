"""A real event's list and the roster, kept in step."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.db import transaction

from accounts.models import User
from clubs.models import Appearance, Event, RosterEntry
from clubs.roster import entries
from clubs.roster.entries import EVERYWHERE, Roster
from tournaments.files.cells import MOST_ENTRANTS, too_many_entrants
from tournaments.files.people import Person, Roll
from tournaments.models import Entrant, Tournament
from tournaments.real import entrants
from tournaments.refusals import RefusedError

Status = Entrant.Status
DETAILS = ["town", "team", "categories"]


def listed(event: Event, roster: Roster) -> dict[int, list[Entrant]]:
    """The event's entrants by kept entry. After a merge, a no-show can be a second one."""
    found = defaultdict(list)
    rows = Appearance.objects.filter(entrant__tournament=event.pk).select_related("entrant")
    for row in rows.order_by("pk"):
        if row.entry_id in roster.entries:
            found[roster.kept_for(row.entry_id).pk].append(row.entrant)
    return dict(found)


@transaction.atomic
def tick(event: Event, added: Collection[int], dropped: Collection[int], by: User) -> None:
    """Only what changed on the page, so that two people at the door undo nothing of each other's.

    Raises RefusedError.
    """
    roster, tournament = Roster.of(event.club.locked()), event.tournament.locked()
    there = listed(event, roster)
    wanted, unwanted = (
        {roster.kept_for(pk).pk for pk in ids if pk in roster.entries} for ids in (added, dropped)
    )
    for pk in (unwanted - wanted) & there.keys():
        for entrant in there[pk]:
            if entrant.status == Status.PLAYING:
                entrants.set_status(tournament, entrant.pk, Status.WITHDRAWN, by)
    for pk in wanted & there.keys():
        if {one.status for one in there[pk]} <= {Status.WITHDRAWN, Status.ABSENT}:
            entrants.set_status(tournament, there[pk][-1].pk, Status.PLAYING, by)
    if not (new := [entry for pk, entry in roster.kept.items() if pk in wanted - there.keys()]):
        return
    if tournament.entrants.count() + len(new) > MOST_ENTRANTS:
        raise RefusedError(too_many_entrants())
    made = Entrant.objects.bulk_create(
        Entrant(tournament=tournament, name_hidden=one.name_hidden, **one.person._asdict())
        for one in new
    )
    _link(made, new)
    tournament.locked().change()


@transaction.atomic
def welcome(event: Event, person: Person, by: User) -> None:
    """A newcomer at the door joins the roster and the list. Raises RefusedError."""
    tick(event, [entries.add(event.club, person).pk], [], by)


def enrol(event: Event, entrant_ids: Collection[int]) -> None:
    """Find these entrants on the roster by name, and add those who are not there.

    The club and the tournament are locked. Raises RefusedError.
    """
    roster = Roster.of(event.club)
    rows = Entrant.objects.filter(pk__in=entrant_ids).order_by("pk")
    unknown = list(rows.filter(appearance=None))
    found = _recognise(roster, [_person(one) for one in unknown], set(listed(event, roster)))
    new = [
        RosterEntry(club=event.club, **_person(entrant)._asdict())
        for entrant, entry in zip(unknown, found, strict=True)
        if entry is None
    ]
    roster.require_room(len(new))
    made = iter(RosterEntry.objects.bulk_create(new))
    _link(unknown, [entry or next(made) for entry in found])
    _fill_each_other(event, roster, set(entrant_ids))


def follow_desk(event: Event, entrant_id: int, details: Mapping[str, Any]) -> None:
    """A correction at the desk. A past event's team and categories stay its own."""
    if appearance := Appearance.objects.filter(entrant=entrant_id).first():
        is_past = event.tournament.stage not in Tournament.OPEN
        shared = {k: value for k, value in details.items() if k in EVERYWHERE or not is_past}
        entries.correct(event.club, Roster.of(event.club).kept_for(appearance.entry_id).pk, shared)


def _recognise(
    roster: Roster, people: Sequence[Person], taken: set[int]
) -> list[RosterEntry | None]:
    """By the kept names, and then by those that were merged away. Nobody is found twice."""
    merged = {pk: one.person for pk, one in roster.entries.items() if one.merged_into_id}
    found: list[RosterEntry | None] = [None] * len(people)
    for roll in (roster.roll, Roll(merged)):
        for at, pk in enumerate(roll.each_once(people)):
            if pk and not found[at] and roster.kept_for(pk).pk not in taken:
                found[at] = roster.entries[pk]
                taken.add(roster.kept_for(pk).pk)
    return found


def _fill_each_other(event: Event, roster: Roster, entrant_ids: set[int]) -> None:
    """An entrant takes the roster's name, and each gains the details that only the other has."""
    changed_entrants, changed_entries = [], []
    for pk, own in listed(event, roster).items():
        entry = roster.entries[pk]
        for entrant in (one for one in own if one.pk in entrant_ids):
            fuller = entry.person.filled_from(_person(entrant))
            if _take(entry, fuller._asdict()):
                changed_entries.append(entry)
            shown = _person(entrant).filled_from(fuller)._asdict()
            if _take(entrant, shown | {name: getattr(entry, name) for name in EVERYWHERE}):
                changed_entrants.append(entrant)
    RosterEntry.objects.bulk_update(changed_entries, DETAILS)
    Entrant.objects.bulk_update(changed_entrants, ["name", "name_hidden", *DETAILS])


def _take(row: Entrant | RosterEntry, columns: Mapping[str, Any]) -> bool:
    """Whether anything changed."""
    wanted = {**columns, "categories": list(columns["categories"])}
    changed = {name: value for name, value in wanted.items() if getattr(row, name) != value}
    for name, value in changed.items():
        setattr(row, name, value)
    return bool(changed)


def _link(made: Sequence[Entrant], own: Sequence[RosterEntry]) -> None:
    Appearance.objects.bulk_create(
        Appearance(entrant=entrant, entry=entry) for entrant, entry in zip(made, own, strict=True)
    )
    if back := [entry.merged_into_id or entry.pk for entry in own]:
        RosterEntry.objects.filter(pk__in=back, is_former=True).update(is_former=False)


def _person(entrant: Entrant) -> Person:
    return Person(entrant.name, entrant.town, entrant.team, tuple(entrant.categories))
