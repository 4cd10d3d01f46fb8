"""The ways in which the lobby finds someone a seat."""

import time
from collections.abc import Iterable
from dataclasses import replace

from django.db import transaction

from accounts.limits import Limit, allow
from accounts.models import User
from games import offers, tables
from games.access import Role, role_at
from games.bots import Level
from games.engine.seats import HandIndex, TableSeat
from games.flow.commands import Intent, Refusal, RefusedError, Request, Withdraw
from games.flow.options import Help, Options, Plan
from games.flow.state import Departure
from games.models import DealRecord, Replay, Table
from games.review.replays import at_fewest_seats
from lobby.listing import OpenTable, offer, open_tables
from lobby.regions import TableRow
from ratings.formula import UNIT
from realtime.viewers import Viewer, viewer_of

NEW_TABLES = Limit("new-tables", count=30, seconds=600)
CLOSE_RATINGS = 200 * UNIT
_ONLY_THAT_TABLE = (
    Refusal.TABLE_FULL,
    Refusal.TABLE_CLOSED,
    Refusal.IGNORED,
    Refusal.RESERVED,
    Refusal.TOO_OFTEN,
)


class TooManyTablesError(Exception):
    pass


def host(user: User, options: Options) -> Table:
    own = tables.table_of(user.pk)
    _require(offers.refusal_to_host(viewer_of(user), tables.state_of(own) if own else None))
    _count_new_table(user)
    with transaction.atomic():
        _withdraw(user, own)
        return tables.open_table(user, options)


def join(user: User, table: Table) -> Table:
    vacancy = offers.Vacancy.at(table.code, tables.state_of(table))
    if user.pk not in vacancy.sitters:
        _require(offers.refusal_to_join(viewer_of(user), vacancy))
        tables.sit_down(table.pk, user)
    return table


def play_with_computers(
    user: User,
    level: Level,
    *,
    coached: bool = False,
    cards: DealRecord | None = None,
    hand: int = 0,
    warned: bool = False,
) -> Table:
    """`cards` is a deal whose hands are dealt first, instead of a shuffle. The user gets `hand`.

    A game that they have with the computer ends, but only if their page has `warned` of that.
    """
    game = offers.computer_game(viewer_of(user), tables.state_at_own_table(user.pk))
    _require(Refusal.ALREADY_SEATED if game.replaces_game and not warned else game.refusal)
    _count_new_table(user)
    if game.replaces_game:
        tables.unseat(user.pk, Departure.LEFT)
    plan = Plan(help=Help.COACH if coached else Help.HINTS)
    options = Options(private=True, rated=False, plan=plan)
    if cards:
        deal = at_fewest_seats(cards.restore().deal.as_dealt)
        plan, hand = replace(plan, cards=(deal,)), deal.lineup.seat_of(HandIndex(hand))
        options = replace(
            options, rules=deal.rules, seats=deal.lineup.size, maza_zole=deal.maza_zole, plan=plan
        )
    table = _open_with_computers(user, options, level, hand)
    if cards:
        Replay.objects.create(table=table, original=cards)
    return table


def quick_game(user: User) -> Table:
    """Take the best seat with people. If there is none, play the computer until some come."""
    _require(offers.refusal_of_quick_game(viewer := viewer_of(user)))
    listed, ratings = open_tables([user.pk])
    for choice in best_first(listed, viewer, ratings[user.pk].value):
        try:
            tables.sit_down(choice.table.pk, user)
        except RefusedError as error:
            if error.refusal not in _ONLY_THAT_TABLE:
                raise
        else:
            return choice.table
    if (own := tables.table_of(user.pk)) and not own.private:
        return own
    _count_new_table(user)
    with transaction.atomic():
        _withdraw(user, own)
        return _open_with_computers(user, Options(plan=Plan(matchmade=True)), Level.BASIC)


def table_at_stake(user: User) -> Table | None:
    """One that the user has set up for others, and that would close if they went elsewhere."""
    if (own := tables.table_of(user.pk)) is None:
        return None
    state = tables.state_of(own)
    awaits_friends = (own.private and None in state.seats) or state.invited(time.time())
    return own if awaits_friends and state.sits_alone(user.pk) else None


def best_first(listed: Iterable[OpenTable], viewer: Viewer, rating: int) -> list[OpenTable]:
    """The usual tables that the viewer may join, has not just left, and would not make unrated."""
    rows = {each: offer(each, viewer, rating) for each in listed}
    suitable = [
        each
        for each, row in rows.items()
        if row.options.is_usual
        and not (row.refusal or row.spoiled)
        and role_at(each.state, viewer.user_id) is not Role.DEPARTED
    ]
    return sorted(suitable, key=lambda each: _drawbacks(rows[each], rating))


def _withdraw(user: User, own: Table | None) -> None:
    """If another tab has closed it first, opening a table will find the user seated."""
    try:
        if own:
            tables.act(own.pk, Withdraw(user.pk))
    except RefusedError as error:
        if error.refusal is not Refusal.TABLE_CLOSED:
            raise


def _open_with_computers(user: User, options: Options, level: Level, seat: int = 0) -> Table:
    with transaction.atomic():
        table = tables.open_table(user, options, TableSeat(seat))
        tables.act(table.pk, Request(user.pk, 0, Intent.ADD_COMPUTERS, level=level.value))
    return table


def _drawbacks(row: TableRow, rating: int) -> tuple[bool, bool, int, int]:
    """Best is a rated table, then one of close ratings, then the one that starts soonest."""
    distance = max((abs(other - rating) for other in row.ratings), default=0)
    return row.unrated is not None, distance > CLOSE_RATINGS, row.free_seats, distance


def _require(refusal: Refusal | None) -> None:
    if refusal:
        raise RefusedError(refusal)


def _count_new_table(user: User) -> None:
    if not allow(NEW_TABLES, user.pk):
        raise TooManyTablesError
