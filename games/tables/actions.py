"""Opening tables and changing them. People, computer players and the clock all come here."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import cache

from django.conf import settings
from django.db import IntegrityError, transaction

from accounts.limits import Limit, allow
from accounts.models import User
from games import chat
from games.engine import IllegalMoveError
from games.engine.seats import TableSeat
from games.engine.shuffle import new_seed
from games.flow.advance import advance
from games.flow.commands import (
    Avoid,
    Command,
    Convene,
    Refusal,
    RefusedError,
    Remove,
    Sit,
    Withdraw,
)
from games.flow.events import Announced, Seated
from games.flow.options import Options
from games.flow.state import Departure, Occupant, Stage, TableState
from games.flow.step import Step
from games.flow.timing import Timing
from games.models import Seat, Table
from games.tables import batch, sql
from games.tables.admission import admit
from games.tables.join_codes import new_code
from games.tables.loading import load, readable
from games.tables.publishing import publish_change
from games.tables.recording import Recorder, completes_state
from realtime import broadcast
from realtime.database.riders import sharing_round_trips

# At one table, where each coming and going is a line of its chat.
SITTINGS = Limit("sittings", count=6, seconds=300)

_timing = cache(Timing)


def timing() -> Timing:
    return _timing(**settings.TABLE_TIMING)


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


def work_out(state: TableState, command: Command) -> Step:
    """Stores nothing."""
    return advance(state, command, time.time(), new_seed(), timing())


def _attempt(table_id: int, before: TableState, command: Command) -> TableState | None:
    """None if `before` is no longer the table's state."""
    step = work_out(before, command)
    if step.state is before:
        return before
    if not (change := batch.plain_change(table_id, before.version, step)):
        return store_whole(table_id, before.version, step)
    if not batch.store([change]):
        return None
    publish_change(table_id, step.state, change.columns.state, [])
    return step.state


@transaction.atomic
@sharing_round_trips()
def store_whole(table_id: int, version: int, step: Step) -> TableState | None:
    """A step with all its events. None if the table is no longer at that version."""
    # The row is taken first, either way. Its state is written once, as soon as it is whole.
    recorder = Recorder(table_id, step.state)
    if completes_state(step.events):
        if not sql.hold(table_id, version):
            return None
        seated = (event.occupant.user_id for event in step.events if isinstance(event, Seated))
        if user_ids := list(filter(None, seated)):
            admit(table_id, user_ids, drawn=step.state.keeps_seats)
        recorder.record(step.events)
        sql.write_held(table_id, version, columns := sql.columns_of(recorder.state))
    elif sql.swap_state(table_id, version, columns := sql.columns_of(step.state)):
        recorder.record(step.events)
    else:
        return None
    lines = [chat.announce(table_id, news) for news in step.events if isinstance(news, Announced)]
    publish_change(table_id, recorder.state, columns.state, lines)
    return recorder.state


@transaction.atomic
def open_table(user: User, options: Options, seat: TableSeat | None = None) -> Table:
    """A new table with its host seated. Raises RefusedError, and then there is no table."""
    table = _create(TableState.empty(options, new_seed()))
    act(table.pk, Sit(_occupant(user), seat))
    return table


@transaction.atomic
def convene(options: Options, occupants: Sequence[Occupant], delay: float = 0) -> Table:
    """A new table whose plan keeps its seats, with all of them filled. Raises RefusedError."""
    table = _create(empty := TableState.empty(options, new_seed()))
    act(table.pk, Convene(tuple(occupants), delay), empty)
    return table


def open_room(as_of: datetime) -> Table:
    """A chat with no game: a table that is closed from the start, and purged as an unused one."""
    closed = replace(TableState.empty(Options(), new_seed()), stage=Stage.CLOSED)
    return _create(closed, created_at=as_of)


def sit_down(table_id: int, user: User) -> None:
    """Someone who sits alone at another table moves, and stays there if this one refuses."""
    if user.is_guest and not load(table_id).options.welcomes_guests:
        raise RefusedError(Refusal.GUEST)
    if not allow(SITTINGS, f"{user.pk}:{table_id}"):
        raise RefusedError(Refusal.TOO_OFTEN)
    with transaction.atomic():
        if (own := table_of(user.pk)) and own.pk != table_id:
            _leave_for(table_id, own.pk, user)
        act(table_id, Sit(_occupant(user)))


def _leave_for(table_id: int, own_id: int, user: User) -> None:
    both = Table.objects.filter(pk__in=(table_id, own_id)).order_by("pk")
    codes = dict(both.select_for_update(no_key=True).values_list("pk", "code"))
    User.objects.lock(user.pk)
    # Ahead of the news that the table has closed, which would send its page to the lobby.
    moved = {"type": "seat.moved", "table": own_id, "code": codes[table_id]}
    broadcast.publish(broadcast.user_group(user.pk), moved)
    act(own_id, Withdraw(user.pk))


def unseat(user_id: int, departure: Departure = Departure.REMOVED) -> None:
    """Take someone from their table, if they have one. A stand-in finishes a deal in play."""
    for table_id in Seat.objects.filter(user=user_id).values_list("table", flat=True):
        try:
            act(table_id, Remove(user_id, departure))
        except RefusedError:
            # They left a moment ago, or the table is a later release's, which will do the same.
            return


def keep_apart(user_id: int, other_id: int, *, wanted: bool) -> None:
    """If the two share a table, the first gets up as soon as no session is in play."""
    shared = Seat.objects.filter(user=user_id, table__seats__user=other_id)
    for table_id in shared.values_list("table", flat=True):
        with suppress(RefusedError):
            act(table_id, Avoid(user_id, other_id, wanted))


def table_of(user_id: int) -> Table | None:
    return Table.objects.filter(seats__user=user_id).first()


def state_at_own_table(user_id: int) -> TableState | None:
    return next(iter(readable(Table.objects.filter(seats__user=user_id)).values()), None)


def _occupant(user: User) -> Occupant:
    return Occupant(user.username, user.pk, guest=user.is_guest)


def _create(state: TableState, **fields: object) -> Table:
    while True:
        code = new_code()
        try:
            with transaction.atomic():
                columns = sql.columns_of(state)._asdict() | fields
                return Table.objects.create(code=code, private=state.options.private, **columns)
        except IntegrityError:
            if not Table.objects.filter(code=code).exists():
                raise
