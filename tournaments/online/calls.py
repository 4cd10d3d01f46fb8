"""Takes entrants' browsers to their tables and back.

A call stays in the database until it is answered, so a page that opens late gets it too.
"""

import asyncio
import time
from collections import defaultdict
from datetime import datetime, timedelta
from typing import NamedTuple
from weakref import WeakKeyDictionary

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from realtime.background import spawn
from realtime.consumers import SiteConsumer
from realtime.database import in_database
from tournaments.models import Entrant, RoundTable, Tournament
from tournaments.online.timing import timing

Call = Entrant.Call

# Someone who comes to a finished table later than this has come to read it.
BREAK_CALL_LASTS = timedelta(minutes=2)
# A process that takes this long to read the calls has enough to do, and calls more slowly.
BUSY_SECONDS = 0.03
PAUSE_WHEN_BUSY = 0.4

# A browser that is on its way must not be sent off again.
_sent: WeakKeyDictionary[SiteConsumer, str] = WeakKeyDictionary()


class Pending(NamedTuple):
    entrant_id: int
    user_id: int
    call: str
    table_code: str
    tournament_code: str


async def pass_on_calls() -> None:
    if not await in_database(_called(timezone.now()).exists):
        return
    asked_at = time.monotonic()
    if not (calls := await in_database(_pending)):
        return
    is_busy = time.monotonic() - asked_at > BUSY_SECONDS
    pages, answered = defaultdict(list), []
    for socket in SiteConsumer.open_sockets():
        pages[socket.viewer.user_id].append(socket)
    to_call: defaultdict[str, list[SiteConsumer]] = defaultdict(list)
    for call in calls:
        own = pages[call.user_id]
        at_table = [s for s in own if s.scope["url_route"]["kwargs"].get("code") == call.table_code]
        if at_table:
            answered.append(call)
        if call.call == Call.TO_BREAK:
            _send(at_table, reverse("tournaments:page", args=[call.tournament_code]))
        elif not at_table and (unsent := [s for s in own if not _is_sent(s, call.table_code)]):
            to_call[call.table_code] += unsent
    if answered:
        await in_database(_strike_off, answered)
    # One table at a time, as hundreds of pages at once would hold up every move.
    for code, sockets in list(to_call.items())[:1]:
        for socket in sockets:
            _send([socket], reverse("games:table", args=[code]))
            if is_busy:
                await asyncio.sleep(PAUSE_WHEN_BUSY / len(sockets))


def forget_old_calls() -> None:
    is_moot = Q(call=Call.TO_BREAK) | ~Q(tournament__stage=Tournament.Stage.PLAYING)
    old = Entrant.objects.filter(is_moot, call_at__lt=timezone.now() - BREAK_CALL_LASTS)
    if old.exists():
        old.update(call="", call_at=None)


def _is_sent(socket: SiteConsumer, table_code: str) -> bool:
    return table_code in _sent.get(socket, "")


def _send(sockets: list[SiteConsumer], url: str) -> None:
    for socket in sockets:
        if _sent.get(socket) != url:
            _sent[socket] = url
            spawn(socket.dispatch({"type": "page.redirected", "url": url}))


def _called(by: datetime) -> QuerySet[Entrant]:
    return Entrant.objects.filter(call_at__lte=by)


def _pending() -> list[Pending]:
    due = _called(timezone.now())
    unopened = RoundTable.objects.filter(tournament=OuterRef("tournament"), opened=False)
    is_seated = Q(~Exists(unopened)) | Q(call_at__lt=timezone.now() - timing().seating)
    # Not someone who has been banned since, whom the table would only send away.
    to_table = Q(is_seated, call=Call.TO_TABLE, user__seat__table=F("table__game"))
    calls = due.filter(to_table | Q(call=Call.TO_BREAK), table__game__isnull=False)
    rows = calls.order_by("table").values_list(
        "pk", "user", "call", "table__game__code", "tournament__code"
    )
    return [Pending(*row) for row in rows]


def _strike_off(calls: list[Pending]) -> None:
    as_answered = Q()
    for kind in (Call.TO_TABLE, Call.TO_BREAK):
        as_answered |= Q(call=kind, pk__in=[call.entrant_id for call in calls if call.call == kind])
    Entrant.objects.filter(as_answered).update(call="", call_at=None)
