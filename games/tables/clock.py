"""Acts on tables whose wait is over. No timer lives in memory, so a restart loses none."""

from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial

from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games import tables
from games.bots import Level
from games.bots.pool import think
from games.engine import IllegalMoveError, Move, seat_view
from games.flow.commands import RefusedError, RestartClock, Timeout
from games.flow.state import TableState
from games.models import Seat, Table
from games.tables import live, sql
from games.tables.roll_call import call_back
from games.tables.setting_aside import set_aside
from games.tables.state_upgrades import FORMAT
from realtime import metrics, presence
from realtime.database import in_database

# If the process that claimed a table dies, another takes over after this long.
LEASE = timedelta(seconds=3)
CLAIMS_AT_ONCE = 50
# What a state causes that is well formed, but at odds with the rules or with its own rows.
_CONTRADICTIONS = (IllegalMoveError, IntegrityError, KeyError, ObjectDoesNotExist)


def claim_due_tables() -> list[tuple[int, TableState]]:
    """Take due tables for this process, so that only one thinks about each."""
    now = timezone.now()
    due = due_tables(now).order_by("due_at")
    with transaction.atomic():
        rows = list(due.select_for_update(skip_locked=True, no_key=True)[:CLAIMS_AT_ONCE])
        Table.objects.filter(pk__in=[row.pk for row in rows]).update(claimed_until=now + LEASE)
    for row in rows:
        since = row.claimed_until or row.due_at or now
        metrics.CLOCK_LATENESS.observe((now - since).total_seconds())
    return [(row.pk, state) for row, state in tables.readable(rows).items()]


def due_tables(by: datetime) -> QuerySet[Table]:
    """Those whose wait was over by then, and which no process has taken up."""
    unclaimed = Q(claimed_until=None) | Q(claimed_until__lte=by)
    return Table.objects.filter(unclaimed, due_at__lte=by, state_format__lte=FORMAT)


async def time_out(table_id: int, state: TableState) -> None:
    try:
        await _time_out(table_id, state)
    except _CONTRADICTIONS as error:
        await in_database(_give_up, table_id, state, repr(error))


def _give_up(table_id: int, state: TableState, cause: str) -> None:
    """Trying again would fail the same way, and hold the players for ever."""
    text, version = sql.read_state(table_id)
    if version == state.version:
        set_aside(table_id, text, cause)


async def _time_out(table_id: int, state: TableState) -> None:
    moves: tuple[Move, ...] = ()
    if state.turn is not None:
        level, deal = Level(state.occupant(state.turn).computer or Level.BASIC), state.current_deal
        moves = await think(level, seat_view(deal, deal.turn, state.tally.pules))
    await live.in_turn(table_id, partial(apply_timeout, table_id, state, moves))


def apply_timeout(table_id: int, state: TableState, moves: tuple[Move, ...]) -> None:
    if _must_wait(state):
        call_back(table_id, state)
        retry_at = timezone.now() + timedelta(seconds=presence.HEARTBEAT_SECONDS / 2)
        Table.objects.filter(pk=table_id, version=state.version).update(claimed_until=retry_at)
        return
    # Refused when the player moved just in time.
    with suppress(RefusedError):
        tables.act(table_id, Timeout(state.seq, moves), state)


def _must_wait(state: TableState) -> bool:
    if awaited := {person.user_id for person in state.awaited}:
        # Nobody is dealt in with no page open. They come back, or lose the seat for absence.
        return presence.online_users().filter(pk__in=awaited).count() < len(awaited)
    if state.awaits_return:
        late = [person for person in state.people if person.away]
    elif state.turn is None or state.occupant(state.turn).moves_by_itself:
        return False
    else:
        late = [state.occupant(state.turn)]
    # Nobody is blamed until it is certain that their server was up at the deadline.
    deadline = datetime.fromtimestamp(state.due_at, UTC)
    return presence.may_be_cut_off([who.user_id for who in late if who.user_id], deadline)


def restart_clocks(cut_off: Collection[int] | None = None) -> None:
    """After an outage its victims get their whole time again. None is everyone."""
    open_tables, seats = (
        Table.objects.filter(due_at__isnull=False).order_by("pk"),
        Seat.objects.all(),
    )
    if cut_off is not None:
        seats = seats.filter(user__in=cut_off)
        open_tables = open_tables.filter(pk__in=seats.values("table"))
    for table_id in open_tables.values_list("pk", flat=True):
        with suppress(RefusedError):
            state = tables.load(table_id)
            if cut_off is None or _may_wait_for(state, cut_off):
                tables.act(table_id, RestartClock(), state)
    seats.update(expected_at=timezone.now())


def _may_wait_for(state: TableState, user_ids: Collection[int]) -> bool:
    return state.turn is None or state.occupant(state.turn).user_id in user_ids
