"""The ways in which the lobby finds someone a seat."""

from django.db import transaction

from accounts.limits import Limit, allow
from accounts.models import User
from games import tables
from games.access import Role, role_at
from games.bots import Level
from games.engine import Deal
from games.flow.commands import Intent, Refusal, RefusedError, Request
from games.flow.state import Departure, Options
from games.models import Table
from games.tables import stored_state
from lobby.listing import TableRow, open_rows
from ratings.formula import UNIT

NEW_TABLES = Limit("new-tables", count=30, seconds=600)
CLOSE_RATINGS = 200 * UNIT


class TooManyTablesError(Exception):
    pass


def host(user: User, options: Options) -> Table:
    if user.is_guest:
        raise RefusedError(Refusal.GUEST)
    _count_new_table(user)
    return tables.open_table(user, options)


def play_with_computers(
    user: User, level: Level, *, coached: bool = False, cards: Deal | None = None, seat: int = 0
) -> Table:
    """`cards` is a deal whose hands are dealt first, instead of a shuffle."""
    _count_new_table(user)
    preset = Deal(cards.rules, cards.forehand, cards.dealt, cards.talon) if cards else None
    rules = cards.rules if cards else Options.rules
    options = Options(rules, private=True, rated=False, coached=coached)
    with transaction.atomic():
        table = tables.open_table(user, options, preset, seat)
        tables.act(table.pk, Request(user.pk, 0, Intent.ADD_COMPUTERS, level=level.value))
    return table


def leave_computers(user: User) -> None:
    """Get up from a table where only computer players wait, if that spoils no deal."""
    table = tables.table_of(user.pk)
    if table and (state := stored_state.decode(table.state)).is_solo and not state.is_committed:
        tables.unseat(user.pk, Departure.LEFT)


def quick_game(user: User) -> Table:
    """Take the best free seat that leaves a rated table rated, or else open a table."""
    rows, ratings = open_rows([user.pk])
    rating = ratings[user.pk].value
    offers = {table: row.seen_with(rating) for table, row in rows.items()}
    suitable = [
        table
        for table, row in offers.items()
        if not row.spoiled and not _has_just_left(user, table)
    ]
    for table in sorted(suitable, key=lambda table: _drawbacks(offers[table], rating)):
        try:
            tables.sit_down(table.pk, user)
        except RefusedError as error:
            if error.refusal not in (Refusal.TABLE_FULL, Refusal.TABLE_CLOSED, Refusal.IGNORED):
                raise
        else:
            return table
    return host(user, Options())


def _has_just_left(user: User, table: Table) -> bool:
    return role_at(stored_state.decode(table.state), user.pk) is Role.DEPARTED


def _drawbacks(row: TableRow, rating: int) -> tuple[bool, bool, int, int]:
    """Best is a rated table, then one of close ratings, then the one that starts soonest."""
    distance = max((abs(other - rating) for other in row.ratings), default=0)
    return row.unrated is not None, distance > CLOSE_RATINGS, row.free_seats, distance


def _count_new_table(user: User) -> None:
    if not allow(NEW_TABLES, user.pk):
        raise TooManyTablesError
