"""What is to be done at a table whose wait is over."""

from collections.abc import Collection
from datetime import UTC, datetime

from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError
from django.db.models import QuerySet
from django.utils import timezone

from games.bots import Level
from games.bots.pool import think
from games.engine import IllegalMoveError, Move, seat_view
from games.flow.commands import Command, RestartClock, Timeout
from games.flow.state import TableState
from games.models import Seat, Table
from games.tables import sql
from games.tables.roll_call import call_back
from games.tables.setting_aside import set_aside
from realtime import presence
from realtime.database import in_database

# What a state causes that is well formed, but at odds with the rules or with its own rows.
CONTRADICTIONS = (IllegalMoveError, IntegrityError, KeyError, ObjectDoesNotExist)


def due_tables(by: datetime) -> QuerySet[Table]:
    return Table.objects.filter(due_at__lte=by)


async def decide(
    table_id: int, state: TableState, here: Collection[int], was_blocked: bool
) -> Command | None:
    """None if the table must wait. `here` are the people whom this process can hear."""
    if was_blocked and _late(state):
        return RestartClock()
    moves: tuple[Move, ...] = ()
    if state.turn is not None:
        level, deal = Level(state.occupant(state.turn).computer or Level.BASIC), state.current_deal
        moves = await think(level, seat_view(deal, deal.turn, state.tally.pules))
    if state.awaited or _late(state):
        return await in_database(at_deadline, table_id, state, moves, here)
    return Timeout(state.seq, moves)


def at_deadline(
    table_id: int, state: TableState, moves: tuple[Move, ...], here: Collection[int] = ()
) -> Command | None:
    """Only someone whom a live process could hear is late."""
    if awaited := {person.user_id for person in state.awaited}:
        # Nobody is dealt in with no page open. They come back, or lose the seat for absence.
        if presence.online_users().filter(pk__in=awaited).count() < len(awaited):
            call_back(table_id, state)
            return None
    elif late := _late(state):
        if presence.may_be_cut_off(late, since=datetime.fromtimestamp(state.due_at, UTC)):
            return None
        if Seat.objects.filter(user__in=late - {*here}, cut_off_until__gt=timezone.now()).exists():
            return RestartClock()
    return Timeout(state.seq, moves)


def give_up(table_id: int, version: int, cause: str) -> None:
    """Trying again would fail the same way, and hold the players for ever."""
    text, stored_version = sql.read_state(table_id)
    if stored_version == version:
        set_aside(table_id, text, cause)


def _late(state: TableState) -> set[int]:
    """Those who would answer for letting this wait run out."""
    if state.awaits_return:
        late = [person for person in state.people if person.away]
    elif state.turn is None or state.occupant(state.turn).moves_by_itself or state.is_last_trick:
        late = []
    else:
        late = [state.occupant(state.turn)]
    return {person.user_id for person in late if person.user_id}
