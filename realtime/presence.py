"""Who is online and which servers are alive. It is in the database, so all processes agree."""

import logging
import uuid
from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from accounts.models import User
from realtime import metrics
from realtime.database import database_failed
from realtime.models import Presence, Server

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 1.0
# A longer gap in this process's own heartbeats was an outage: players could not move.
STALL = timedelta(seconds=5)
# So is a system clock set back by more than this, as it would put off every deadline.
SET_BACK = timedelta(seconds=1)
DEAD_AFTER = timedelta(seconds=8)
# So that going from page to page does not flicker in the list.
STILL_ONLINE = timedelta(seconds=4)
FORGET_AFTER = timedelta(hours=1)

THIS_SERVER = uuid.uuid4()

# Sent when a server starts, comes back from a stall, or finds that another has died.
outage_ended = Signal()


class Heartbeat:
    """This process's sign of life, which carries the list of its visitors."""

    def __init__(self) -> None:
        self._last: datetime | None = None
        self._has_started = False
        self._visitors: frozenset[int] = frozenset()

    @property
    def is_steady(self) -> bool:
        """False from the start of an outage until its end has been announced."""
        return self._last is not None and -SET_BACK < timezone.now() - self._last < STALL

    def interrupt(self, **kwargs: object) -> None:
        """However short a fault of the database, a deadline may have fallen into it."""
        self._last = None

    def sign_off(self) -> None:
        """Count as dead from now on, so that the other servers need not wait to be sure."""
        Server.objects.filter(pk=THIS_SERVER).update(seen_at=timezone.now() - DEAD_AFTER)

    def beat(self, visitors: frozenset[int]) -> None:
        with transaction.atomic():
            now = timezone.now()
            known = self._visitors
            if not Server.objects.filter(pk=THIS_SERVER).update(seen_at=now):
                Server.objects.create(pk=THIS_SERVER, seen_at=now)
                known = frozenset()
            _record_visitors(visitors - known, known - visitors, now)
            # After a stall of our own, the others may just not have had their turn yet.
            if not self._has_started:
                _forget_the_future(now)
                outage_ended.send(Heartbeat)
            elif not self.is_steady:
                _forget_the_future(now)
                _end_outage("this server has lost time or the database")
            elif Server.objects.filter(seen_at__lt=now - DEAD_AFTER).delete()[0]:
                _end_outage("another server has stopped")
        self._last, self._visitors, self._has_started = timezone.now(), visitors, True


heartbeat = Heartbeat()
database_failed.connect(heartbeat.interrupt)


def _end_outage(cause: str) -> None:
    outage_ended.send(Heartbeat)
    metrics.OUTAGES.inc()
    logger.info("Every table's clock starts afresh: %s", cause)


def _forget_the_future(now: datetime) -> None:
    """After the system clock was set back, the dead would seem alive and the departed present."""
    Server.objects.filter(seen_at__gt=now + DEAD_AFTER).update(seen_at=now)
    Presence.objects.filter(left_at__gt=now + DEAD_AFTER).update(left_at=now)


def _record_visitors(came: Collection[int], went: Collection[int], now: datetime) -> None:
    if came:
        existing = User.objects.filter(pk__in=came).values_list("pk", flat=True)
        Presence.objects.bulk_create(
            [Presence(user_id=user_id, server_id=THIS_SERVER) for user_id in existing],
            update_conflicts=True,
            unique_fields=["user", "server"],
            update_fields=["left_at"],
        )
    if went:
        Presence.objects.filter(server=THIS_SERVER, user__in=went).update(left_at=now)


def live_servers() -> QuerySet[Server]:
    return Server.objects.filter(seen_at__gt=timezone.now() - DEAD_AFTER)


def seen_since(moment: datetime) -> QuerySet[Presence]:
    return Presence.objects.filter(Q(left_at=None) | Q(left_at__gte=moment))


def online_users() -> QuerySet[User]:
    return User.objects.filter(pk__in=seen_since(timezone.now() - STILL_ONLINE).values("user"))


def may_be_cut_off(user_ids: Collection[int], since: datetime) -> bool:
    """Whether one of these people is on another server that has been silent since then."""
    connected = Presence.objects.filter(user__in=user_ids, left_at=None)
    return connected.filter(server__seen_at__lt=since).exclude(server=THIS_SERVER).exists()


def forget_old_visits() -> None:
    Presence.objects.filter(left_at__lt=timezone.now() - FORGET_AFTER).delete()
