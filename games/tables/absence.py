"""Seated people who have no page open."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games import tables
from games.flow.state import Departure, Stage
from games.models import Seat
from realtime import presence
from realtime.database import unless_locked

# From sitting down until the table's page has loaded.
ON_THEIR_WAY = timedelta(seconds=10)


def without_connection() -> list[tuple[int, int]]:
    """Their tables and their ids."""
    now = timezone.now()
    present = presence.seen_since(now - presence.STILL_ONLINE).filter(
        user=OuterRef("user"), server__seen_at__gt=now - presence.STALL
    )
    is_due = Q(expected_at__lt=now - ON_THEIR_WAY) | Q(cut_off_until__gt=now)
    return list(Seat.objects.filter(~Exists(present), is_due).values_list("table", "user"))


def unseat_the_absent() -> None:
    """From the seats that no clock watches."""
    now, timing = timezone.now(), tables.timing()
    cutoff = now - timedelta(seconds=timing.gone)
    present = presence.seen_since(cutoff).filter(user=OuterRef("user"))
    suspects = Seat.objects.filter(~Exists(present), expected_at__lt=cutoff)
    seats = list(suspects.exclude(table__stage=Stage.CLOSED).select_related("table"))
    states = tables.readable({seat.table for seat in seats})
    for seat in seats:
        state = states.get(seat.table)
        allowed = timing.absence_allowed(state, seat.pk) if state else None
        if allowed is None:
            continue
        cutoff = now - timedelta(seconds=allowed)
        if seat.expected_at < cutoff and not presence.seen_since(cutoff).filter(user=seat.pk):
            with unless_locked():
                tables.unseat(seat.pk, Departure.IDLE)
