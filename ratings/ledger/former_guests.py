"""A guest has no results. One who signs up gets them, for every session that they played."""

from functools import partial

from accounts.models import User
from games import tables
from games.engine.seats import TableSeat
from games.flow.commands import Rename
from games.flow.state import Stage, Unrated
from games.history import whole_sheet
from games.models import Participant, Seat, Table
from ratings import ledger
from ratings.formula import START
from ratings.ledger import totals
from ratings.models import Result
from realtime.long_work import in_short_steps


def catch_up(user: User) -> None:
    """It can be repeated, and so finishes what a killed process left."""
    in_short_steps(
        Seat.objects.filter(user=user).values_list("table", flat=True), partial(_take_up, user)
    )
    without_result = user.participations.exclude(session__results__user=user)
    in_short_steps(
        set(without_result.values_list("session__table", flat=True)), partial(_take_up, user)
    )


def _take_up(user: User, table_id: int) -> None:
    """Under the table's lock, so that no deal ends between the new name and the results."""
    if Table.objects.select_for_update(no_key=True).get(pk=table_id).stage != Stage.CLOSED:
        tables.act(table_id, Rename(user.pk, user.username, mark=user.mark))
    ledger.lock([user.pk])
    played = user.participations.filter(session__table=table_id).select_related("session")
    for participant in played.exclude(session__results__user=user):
        _add_result(participant, user)


def _add_result(participant: Participant, user: User) -> None:
    session = participant.session
    sheet, players = whole_sheet(session), list(session.participants.all())
    result = Result.objects.create(
        session=session,
        user=user,
        seat=participant.seat,
        starting_rating=START,
        unrated=Unrated.COMPUTER if any(each.computer for each in players) else Unrated.GUEST,
        solo=sum(each.user_id is not None for each in players) == 1,
        points=sheet.totals[TableSeat(participant.seat)],
        deals=session.played_deals,
        ended_at=session.ended_at,
        departure=participant.departure,
    )
    totals.count_deals(result, sheet.results)
