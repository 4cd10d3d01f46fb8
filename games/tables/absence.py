"""Frees the seats that no clock watches, once their owners have had no page open for long."""

from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from games import tables
from games.flow.state import Departure, Stage
from games.models import Seat
from realtime import presence


def unseat_the_absent() -> None:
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
            tables.unseat(seat.pk, Departure.IDLE)
