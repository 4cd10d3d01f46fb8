"""Opening tables, and seating and unseating people."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from django.db import IntegrityError, transaction

from accounts.limits import Limit, allow
from accounts.models import User
from games.engine.seats import TableSeat
from games.flow.commands import (
    Avoid,
    Convene,
    Refusal,
    RefusedError,
    Remove,
    Sit,
    Withdraw,
)
from games.flow.options import Options
from games.flow.state import Departure, Occupant, Stage, TableState
from games.models import Seat, Table
from games.tables import sql
from games.tables.acting import act
from games.tables.join_codes import new_code
from games.tables.judging import empty_table
from games.tables.loading import load, readable
from realtime import broadcast

# At one table, where each coming and going is a line of its chat.
SITTINGS = Limit("sittings", count=6, seconds=300)


@transaction.atomic
def open_table(user: User, options: Options, seat: TableSeat | None = None) -> Table:
    """A new table with its host seated. Raises RefusedError, and then there is no table."""
    table = _create(empty_table(options))
    act(table.pk, Sit(_occupant(user), seat))
    return table


@transaction.atomic
def convene(options: Options, occupants: Sequence[Occupant], delay: float = 0) -> Table:
    """A new table whose plan keeps its seats, with all of them filled. Raises RefusedError."""
    table = _create(empty_table(options))
    act(table.pk, Convene(tuple(occupants), delay))
    return table


def open_room(as_of: datetime) -> Table:
    """A chat with no game: a table that is closed from the start, and purged as an unused one."""
    closed = replace(empty_table(Options()), stage=Stage.CLOSED)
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
            # They left a moment ago.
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
    return Occupant(user.username, user.pk, guest=user.is_guest, mark=user.mark)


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
