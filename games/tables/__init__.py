"""Opening tables and changing them. People, computer players and the clock all come here."""

import time
from contextlib import suppress
from datetime import UTC, datetime

from django.conf import settings
from django.db import IntegrityError, transaction

from accounts.models import User
from games.audiences import table_group
from games.chat import LineData
from games.engine import Deal, IllegalMoveError
from games.engine.shuffle import new_seed
from games.flow.advance import advance
from games.flow.commands import Command, Refusal, RefusedError, Remove, Sit
from games.flow.events import Moved
from games.flow.state import Departure, Occupant, Options, Stage, TableState
from games.flow.timing import Timing
from games.models import Seat, Table
from games.tables import sql, stored_state
from games.tables.join_codes import new_code
from games.tables.recording import Recorder
from realtime import broadcast


def timing() -> Timing:
    return Timing(**settings.TABLE_TIMING)


def load(table_id: int) -> TableState:
    return stored_state.decode(sql.read_state(table_id))


def act(table_id: int, command: Command, seen: TableState | None = None) -> TableState:
    """Apply a command, store all that follows from it, and only then tell the table's sockets.

    `seen` is a committed state that is probably the latest, which saves reading it.
    Raises RefusedError or IllegalMoveError, and then nothing has changed.
    """
    if seen:
        # Only the stored state may refuse a command, or find that it changes nothing.
        with suppress(RefusedError, IllegalMoveError):
            if (after := _attempt(table_id, seen, command)) and after is not seen:
                return after
    # When another change comes first, the command is judged again, against that one.
    while not (after := _attempt(table_id, load(table_id), command)):
        pass
    return after


def _attempt(table_id: int, before: TableState, command: Command) -> TableState | None:
    """None if `before` is no longer the table's state."""
    step = advance(before, command, time.time(), new_seed(), timing())
    state, columns = step.state, _columns(step.state)
    if state is before:
        return before
    match step.events:
        case [Moved() as move] if state.deal_id:
            # Five moves in six are a card and nothing more.
            if not sql.swap_and_log(table_id, before.version, columns, state.deal_id, move):
                return None
            _broadcast(table_id, state, columns.state, [])
            return state
    with transaction.atomic():
        if not sql.swap_state(table_id, before.version, columns):
            return None
        recorder, text = Recorder(table_id, state), columns.state
        recorder.record(step.events)
        if recorder.state is not state:
            text = stored_state.encode(recorder.state)
            Table.objects.filter(pk=table_id).update(state=text)
        _broadcast(table_id, recorder.state, text, recorder.lines)
    return recorder.state


def _broadcast(table_id: int, state: TableState, text: str, lines: list[LineData]) -> None:
    stored_state.share(text, state)
    message = {"type": "table.changed", "table": table_id, "state": text, "lines": lines}
    broadcast.publish(table_group(table_id), message)


@transaction.atomic
def open_table(user: User, options: Options, preset: Deal | None = None, seat: int = 0) -> Table:
    """A new table with its host seated. Raises RefusedError, and then there is no table."""
    table = _create(TableState(options, new_seed(), preset=preset))
    act(table.pk, Sit(_occupant(user), seat))
    return table


def sit_down(table_id: int, user: User) -> None:
    if user.is_guest:
        raise RefusedError(Refusal.GUEST)
    act(table_id, Sit(_occupant(user)))


def unseat(user_id: int, departure: Departure = Departure.REMOVED) -> None:
    """Take someone from their table, if they have one. A stand-in finishes a deal in play."""
    for table_id in Seat.objects.filter(user=user_id).values_list("table", flat=True):
        try:
            act(table_id, Remove(user_id, departure))
        except RefusedError:
            # They left by themselves a moment ago.
            return


def table_of(user_id: int) -> Table | None:
    return Table.objects.filter(seats__user=user_id).first()


def _occupant(user: User) -> Occupant:
    return Occupant(user.username, user.pk, guest=user.is_guest)


def _create(state: TableState) -> Table:
    while True:
        code = new_code()
        try:
            with transaction.atomic():
                columns = _columns(state)._asdict()
                return Table.objects.create(code=code, private=state.options.private, **columns)
        except IntegrityError:
            if not Table.objects.filter(code=code).exists():
                raise


def _columns(state: TableState) -> sql.Columns:
    due_at = None if state.stage is Stage.CLOSED else datetime.fromtimestamp(state.due_at, UTC)
    return sql.Columns(stored_state.encode(state), state.version, state.stage.value, due_at)
