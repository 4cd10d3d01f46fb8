"""The ways in which the lobby finds someone a seat."""

from dataclasses import replace

from django.db import transaction

from accounts.limits import Limit, allow
from accounts.models import User
from games import tables
from games.access import Role, role_at
from games.bots import Level
from games.engine import Deal
from games.engine.seats import Lineup, TableSeat
from games.flow.commands import Intent, Refusal, RefusedError, Request
from games.flow.options import Help, Options, Plan
from games.flow.state import Departure
from games.models import Table
from lobby.listing import open_rows
from lobby.regions import TableRow
from ratings.formula import UNIT

NEW_TABLES = Limit("new-tables", count=30, seconds=600)
CLOSE_RATINGS = 200 * UNIT
_ONLY_THAT_TABLE = (
    Refusal.TABLE_FULL,
    Refusal.TABLE_CLOSED,
    Refusal.IGNORED,
    Refusal.RESERVED,
    Refusal.NEWER_RELEASE,
)


class TooManyTablesError(Exception):
    pass


def host(user: User, options: Options) -> Table:
    if user.is_guest:
        raise RefusedError(Refusal.GUEST)
    _count_new_table(user)
    return tables.open_table(user, options)


def play_with_computers(
    user: User, level: Level, *, coached: bool = False, cards: Deal | None = None, hand: int = 0
) -> Table:
    """`cards` is a deal whose hands are dealt first, instead of a shuffle. The user gets `hand`."""
    _count_new_table(user)
    plan = Plan(help=Help.COACH if coached else Help.HINTS)
    options = Options(private=True, rated=False, plan=plan)
    if cards:
        # Wherever it was played, it is played again at three seats.
        plan = replace(plan, cards=(replace(cards.as_dealt, lineup=Lineup()),))
        options = replace(options, rules=cards.rules, maza_zole=cards.maza_zole, plan=plan)
    with transaction.atomic():
        table = tables.open_table(user, options, TableSeat(hand))
        tables.act(table.pk, Request(user.pk, 0, Intent.ADD_COMPUTERS, level=level.value))
    return table


def leave_computers(user: User) -> None:
    """Get up from a table where only computer players wait, if that spoils no deal."""
    states = tables.readable(Table.objects.filter(seats__user=user)).values()
    if any(state.is_solo and not state.would_quit(state.seat_of(user.pk)) for state in states):
        tables.unseat(user.pk, Departure.LEFT)


def quick_game(user: User) -> Table:
    """Take the best seat at a usual table that it would not make unrated, or else open a table."""
    rows, ratings = open_rows([user.pk])
    rating = ratings[user.pk].value
    offers = {table: row.seen_with(rating) for table, row in rows.items()}
    suitable = [
        table
        for table, row in offers.items()
        if row.options.is_usual and not row.spoiled and not _has_just_left(user, table)
    ]
    for table in sorted(suitable, key=lambda table: _drawbacks(offers[table], rating)):
        try:
            tables.sit_down(table.pk, user)
        except RefusedError as error:
            if error.refusal not in _ONLY_THAT_TABLE:
                raise
        else:
            return table
    return host(user, Options())


def _has_just_left(user: User, table: Table) -> bool:
    return role_at(tables.state_of(table), user.pk) is Role.DEPARTED


def _drawbacks(row: TableRow, rating: int) -> tuple[bool, bool, int, int]:
    """Best is a rated table, then one of close ratings, then the one that starts soonest."""
    distance = max((abs(other - rating) for other in row.ratings), default=0)
    return row.unrated is not None, distance > CLOSE_RATINGS, row.free_seats, distance


def _count_new_table(user: User) -> None:
    if not allow(NEW_TABLES, user.pk):
        raise TooManyTablesError
