"""The ways in which the lobby finds someone a seat."""

from django.db import transaction

from accounts.limits import Limit, allow
from accounts.models import User
from games import tables
from games.bots import Level
from games.flow.commands import Intent, Refusal, RefusedError, Request
from games.flow.state import Options, TableState
from games.models import Table
from lobby.listing import waiting_tables

NEW_TABLES = Limit("new-tables", count=30, seconds=600)


class TooManyTablesError(Exception):
    pass


def host(user: User, options: Options) -> Table:
    if user.is_guest:
        raise RefusedError(Refusal.GUEST)
    _count_new_table(user)
    return tables.open_table(user, options)


def play_with_computers(user: User, level: Level, *, coached: bool = False) -> Table:
    _count_new_table(user)
    with transaction.atomic():
        table = tables.open_table(user, Options(private=True, rated=False, coached=coached))
        tables.act(table.pk, Request(user.pk, 0, Intent.ADD_COMPUTERS, level=level.value))
    return table


def quick_game(user: User) -> Table:
    """Take the best free seat, or else open a table."""
    for table, _ in sorted(waiting_tables(), key=lambda pair: _drawbacks(pair[1])):
        try:
            tables.sit_down(table.pk, user)
        except RefusedError as error:
            if error.refusal not in (Refusal.TABLE_FULL, Refusal.TABLE_CLOSED, Refusal.IGNORED):
                raise
        else:
            return table
    return host(user, Options())


def _drawbacks(state: TableState) -> tuple[bool, int]:
    """Best is a rated table, and then the one that starts soonest."""
    return state.standing.unrated is not None, -len(state.occupants)


def _count_new_table(user: User) -> None:
    if not allow(NEW_TABLES, user.pk):
        raise TooManyTablesError
