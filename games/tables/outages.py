"""Gives back the time that an outage took from the players."""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games import tables
from games.flow.commands import RefusedError, RestartClock
from games.models import Seat, Table
from realtime.database import unless_locked

# For so long a table waits for someone whose process has stopped under them.
TIME_TO_COME_BACK = timedelta(minutes=2)


@transaction.atomic
def restart_clocks(cut_off: Collection[int] | None = None) -> None:
    """Its victims get their whole time again. None is everyone."""
    now, seats = timezone.now(), Seat.objects.all()
    open_tables = Table.objects.filter(due_at__isnull=False).order_by("pk")
    if cut_off is not None:
        seats = seats.filter(user__in=cut_off)
        open_tables = open_tables.filter(pk__in=seats.values("table"))
    for table_id in open_tables.values_list("pk", flat=True):
        with unless_locked():
            _restart_clock(table_id, cut_off)
    Seat.objects.filter(pk__in=seats.select_for_update(skip_locked=True, no_key=True)).update(
        expected_at=now, cut_off_until=None if cut_off is None else now + TIME_TO_COME_BACK
    )


def welcome_back(table_id: int, user_id: int) -> None:
    """Someone has opened their table's socket. If they were cut off, their time starts now."""
    seat = Seat.objects.filter(user=user_id, table=table_id, cut_off_until__gt=timezone.now())
    if seat.exists():
        with unless_locked():
            _restart_clock(table_id, {user_id})
            seat.update(cut_off_until=None)


def _restart_clock(table_id: int, user_ids: Collection[int] | None) -> None:
    state = tables.load(table_id)
    if user_ids is None or state.turn is None or state.occupant(state.turn).user_id in user_ids:
        with suppress(RefusedError):
            tables.act(table_id, RestartClock())
