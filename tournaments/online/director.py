"""Moves online tournaments on. It remembers nothing: the rows say what is to be done next.

Each task is one short transaction that first checks whether it is still due. So a killed
process leaves nothing half done, and of two processes the second does nothing.
"""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial
from typing import Any, TypeAlias

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.flow.state import Stage as TableStage
from notifications.sending import notify
from realtime.long_work import batches
from tournaments.models import Entrant, Tournament
from tournaments.online import rounds, seats
from tournaments.online.clashes import in_another
from tournaments.online.timing import timing

Task: TypeAlias = Callable[[], None]
Stage = Tournament.Stage

# Each of them makes a socket read its bell, while moves wait.
TOLD_AT_ONCE = 20
REMINDER_LASTS = timedelta(minutes=30)


def due_tasks() -> list[Task]:
    now, tasks = timezone.now(), list[Task]()
    for tournament in active(now).order_by("pk"):
        if tournament.stage == Stage.CALLED_OFF:
            tasks += _wind_up(tournament)
        elif tournament.stage == Stage.PLAYING:
            tasks += _keep_going(tournament)
        elif not tournament.round and now < tournament.starts_at:
            tasks += _remind(tournament)
        else:
            tasks.append(partial(rounds.begin, tournament))
    return tasks


def postpone() -> None:
    """After an outage nobody is connected yet, and a round drawn now would leave them out."""
    soonest = timezone.now() + timing().recovery
    waiting = Tournament.objects.filter(stage__in=[Stage.PLANNED, Stage.BREAK], due_at__lt=soonest)
    waiting.update(due_at=soonest, version=F("version") + 1)


def active(now: datetime) -> QuerySet[Tournament]:
    return Tournament.objects.filter(Q(due_at__lte=now) | Q(stage=Stage.PLAYING), online=True)


def _keep_going(tournament: Tournament) -> Iterator[Task]:
    # A table that was set aside before its first deal has closed with no result.
    in_play = Q(opened=False) | Q(game__isnull=False) & ~Q(game__stage=TableStage.CLOSED)
    unfinished = tournament.tables.filter(in_play, round=tournament.round, finished=False)
    if not (opened := dict(unfinished.values_list("pk", "opened"))):
        yield partial(rounds.end, tournament)
        return
    if not all(opened.values()):
        yield from (partial(seats.open_table, table) for table in unfinished.filter(opened=False))
    for entrant in tournament.entrants.filter(call=Entrant.Call.HELD):
        yield partial(seats.bring, entrant)


def _remind(tournament: Tournament) -> Iterator[Task]:
    time = f"{timezone.localtime(tournament.starts_at):%H:%M}"
    busy, free = Q(in_another(tournament)), Q(user__seat=None)
    for kind, whom in zip(rounds.REMINDERS, (free & ~busy, ~free & ~busy, busy), strict=True):
        yield from _tell(tournament, whom, kind, time=time, lasts=REMINDER_LASTS)
    yield partial(rounds.await_start, tournament)


def _wind_up(tournament: Tournament) -> Iterator[Task]:
    for table in tournament.tables.filter(finished=False, game__isnull=False):
        yield partial(seats.adjourn, table)
    yield from _tell(tournament, Q(), "tournament_off", too_few=tournament.too_few)
    yield partial(rounds.close, tournament)


def _tell(tournament: Tournament, whom: Q, kind: str, **facts: Any) -> Iterator[Task]:
    out = (Entrant.Status.WITHDRAWN, Entrant.Status.DISQUALIFIED)
    entrants = tournament.entrants.filter(whom, user__is_active=True).exclude(status__in=out)
    url = tournament.get_absolute_url()
    for some in batches(entrants.values_list("user", flat=True), TOLD_AT_ONCE):
        yield partial(notify, some, kind, tournament.pk, url, name=tournament.name, **facts)
