"""Closes a table whose state cannot be read, from what its other rows say."""

import logging
from dataclasses import replace
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.engine import score_sheet
from games.engine.seats import BySeat
from games.flow.events import Lapse, SessionEnded
from games.flow.options import Options
from games.flow.state import Departure, Occupant, Stage
from games.models import Incident, Session, Table
from games.tables import recording, sql
from games.tables.judging import empty_table

logger = logging.getLogger(__name__)

REPORTED_FOR = timedelta(days=7)
CAUSE_LENGTH = 200


@transaction.atomic
def set_aside(table_id: int, text: str, cause: str) -> None:
    """Free its players with no offence, and settle its finished deals. `text` is kept."""
    row = Table.objects.filter(pk=table_id, state=text)
    if (table := row.select_for_update(no_key=True).first()) is None:
        # Another process came first.
        return
    empty = empty_table(Options(private=table.private))
    closed = replace(empty, stage=Stage.CLOSED, version=table.version + 1, set_aside=True)
    columns = sql.columns_of(closed)._asdict()
    # Its sockets learn of it from the periodic check of versions.
    row.update(**columns, unreadable_state=text, set_aside_at=timezone.now())
    seated = set(table.seats.values_list("user", flat=True))
    table.seats.all().delete()
    for session in table.sessions.filter(ended_at=None):
        recording.end_session(session.pk, _ending(session, seated))
    report = "Table %s could not be read, and is set aside: %s"
    transaction.on_commit(partial(logger.error, report, table.code, cause[:CAUSE_LENGTH]))


def lately_set_aside() -> QuerySet[Table]:
    return Table.objects.filter(set_aside_at__gt=timezone.now() - REPORTED_FOR).order_by("pk")


def _ending(session: Session, seated: set[int]) -> SessionEnded:
    finished = session.deals.filter(finished_at__isnull=False)
    _, tally = score_sheet((row.restore().deal for row in finished), session.seats)
    quits = Incident.objects.filter(deal__session=session, lapse__in=[Lapse.QUIT, Lapse.EXPELLED])
    quitters = set(quits.values_list("user", flat=True))

    def departure(user_id: int | None) -> Departure | None:
        # A seat that is kept can be taken back, so an earlier quitting may be over.
        if user_id is None or user_id in seated:
            return None
        return Departure.QUIT if user_id in quitters else Departure.LEFT

    players = BySeat(
        Occupant(p.name, p.user_id, p.computer, departure=departure(p.user_id))
        for p in session.participants.select_related("user")
    )
    return SessionEnded(players, tally)
