"""Opening tables and changing them. People, computer players and the clock all come here."""

import secrets
import time
from datetime import UTC, datetime
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction

from accounts.models import User
from games import codec, statements
from games.engine import Deal
from games.engine.shuffle import new_seed
from games.flow.advance import advance
from games.flow.commands import Command, Refusal, RefusedError, Remove, Sit
from games.flow.state import Departure, Occupant, Options, Stage, TableState
from games.flow.timing import Timing
from games.models import Seat, Table
from games.recording import Recorder
from realtime import broadcast

# No 0, O, 1, I or L, as codes are read aloud and typed.
CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 6


def timing() -> Timing:
    return Timing(**settings.TABLE_TIMING)


def table_group(table_id: int) -> str:
    return f"table.{table_id}"


def load(table_id: int) -> TableState:
    return codec.decode(statements.read_state(table_id))


def act(table_id: int, command: Command) -> TableState:
    """Apply a command, store all that follows from it, and only then tell the table's sockets.

    Raises RefusedError or IllegalMoveError, and then nothing has changed.
    """
    while True:
        before = load(table_id)
        step = advance(before, command, time.time(), new_seed(), timing())
        if step.state is before:
            return before
        columns = _columns(step.state)
        with transaction.atomic():
            if not statements.swap_state(table_id, before.version, **columns):
                # Another change came first. The command is judged again, against that one.
                continue
            recorder = Recorder(table_id, step.state)
            recorder.record(step.events)
            if recorder.state is not step.state:
                columns = _columns(recorder.state)
                Table.objects.filter(pk=table_id).update(state=columns["state"])
            codec.share(columns["state"], recorder.state)
            message = {"table": table_id, "state": columns["state"], "lines": recorder.lines}
            broadcast.publish(table_group(table_id), {"type": "table.changed", **message})
        return recorder.state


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
        code = "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))
        try:
            with transaction.atomic():
                private = state.options.private
                return Table.objects.create(code=code, private=private, **_columns(state))
        except IntegrityError:
            if not Table.objects.filter(code=code).exists():
                raise


def _columns(state: TableState) -> dict[str, Any]:
    closed = state.stage is Stage.CLOSED
    return {
        "state": codec.encode(state),
        "version": state.version,
        "stage": state.stage.value,
        "due_at": None if closed else datetime.fromtimestamp(state.due_at, UTC),
    }
