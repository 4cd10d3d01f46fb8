"""Times the waits for company by looking at the tables, so that no move pays for it."""

from datetime import datetime

from django.utils import timezone

from games.flow.state import Stage
from games.models import Participant, Seat
from lobby.listing import joinable, open_tables
from office.models import Wait


def look() -> None:
    waiting = _waiting_now()
    going_on = dict(Wait.objects.filter(player__isnull=False).values_list("player", "began_at"))
    if begun := waiting - going_on.keys():
        Wait.objects.bulk_create((Wait(player=pk) for pk in begun), ignore_conflicts=True)
    for user_id, began_at in going_on.items():
        if user_id not in waiting:
            found = _has_found_company(user_id, began_at)
            ended = Wait.objects.filter(player=user_id)
            ended.update(player=None, ended_at=timezone.now(), found_company=found)


def _waiting_now() -> set[int]:
    """At a public table that has not begun, or alone with computer players who would give way."""
    if not joinable().exists():
        return set()
    return {
        user_id
        for each in open_tables(())[0]
        if each.has_room_for_anyone
        if each.state.stage is Stage.WAITING or len(each.vacancy.sitters) == 1
        for user_id in each.vacancy.sitters
    }


def _has_found_company(user_id: int | None, since: datetime) -> bool:
    """In a session with another person, or at their table until its next deal."""
    met = Participant.objects.filter(
        session__participants__user=user_id, session__started_at__gte=since, user__isnull=False
    )
    beside = Seat.objects.filter(table__seats__user=user_id)
    return met.exclude(user=user_id).exists() or beside.exclude(user=user_id).exists()
