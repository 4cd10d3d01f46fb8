"""Who is online and which servers are alive. It is in the database, so all processes agree."""

import logging
import uuid
from collections.abc import Collection
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from accounts.models import User
from realtime import metrics
from realtime.database import database_failed, unless_locked
from realtime.models import Presence, Server

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 1.0
# A longer gap in this process's own heartbeats was an outage: players could not move.
STALL = timedelta(seconds=5)
# So is a system clock set back by more than this, as it would put off every deadline.
SET_BACK = timedelta(seconds=1)
DEAD_AFTER = timedelta(seconds=8)
# A server heard from as lately as this has been serving all along.
UP_WITHIN = timedelta(seconds=2)
# So that going from page to page does not flicker in the list.
STILL_ONLINE = timedelta(seconds=4)
FORGET_AFTER = timedelta(hours=1)

THIS_SERVER = uuid.uuid4()

# cut_off: the ids of those whom it kept from moving, or None if the whole site was down.
outage_ended = Signal()


class Heartbeat:
    """This process's sign of life, which carries the list of its visitors."""

    def __init__(self) -> None:
        self._last: datetime | None = None
        self._has_started = False
        # Any database thread may meet a fault, also in the middle of a beat.
        self._faults = self._faults_dealt_with = 0
        self._visitors: frozenset[int] = frozenset()
        # Whether any other process may be serving the site.
        self.has_company = True

    @property
    def is_steady(self) -> bool:
        """False from the start of an outage until its end has been announced."""
        if self._last is None or self._faults != self._faults_dealt_with:
            return False
        return -SET_BACK < timezone.now() - self._last < STALL

    def interrupt(self, **kwargs: object) -> None:
        """However short a fault of the database, a deadline may have fallen into it."""
        self._faults += 1

    def sign_off(self) -> None:
        """Count as dead from now on, so that the other servers need not wait to be sure."""
        Server.objects.filter(pk=THIS_SERVER).update(seen_at=timezone.now() - DEAD_AFTER)

    def beat(self, visitors: frozenset[int]) -> None:
        faults = self._faults
        with transaction.atomic():
            now = timezone.now()
            known = self._visitors
            if not Server.objects.filter(pk=THIS_SERVER).update(seen_at=now):
                Server.objects.create(pk=THIS_SERVER, seen_at=now)
                known = frozenset()
            _record_visitors(visitors - known, known - visitors, now)
            if not self._has_started:
                if not _others_are_up(now):
                    outage_ended.send(Heartbeat, cut_off=None)
                _forget_the_future(now)
            elif not self.is_steady:
                own = visitors | self._visitors if _others_are_up(now) else None
                _forget_the_future(now)
                _end_outage("this server has lost time or the database", own)
        self._last, self._visitors, self._has_started = timezone.now(), visitors, True
        self._faults_dealt_with = faults

    def bury_the_dead(self) -> None:
        others = list(Server.objects.exclude(pk=THIS_SERVER))
        self.has_company = bool(others)
        for server in others:
            # After a stall of our own, the others may just not have had their turn yet.
            if server.seen_at < timezone.now() - DEAD_AFTER and self.is_steady:
                with unless_locked():
                    _bury(server)


heartbeat = Heartbeat()
database_failed.connect(heartbeat.interrupt)


def _others_are_up(now: datetime) -> bool:
    """Without Redis there are none, however lately this site's last process was heard from."""
    others = Server.objects.exclude(pk=THIS_SERVER)
    return (
        bool(settings.REDIS_URL)
        and others.filter(seen_at__range=(now - UP_WITHIN, now + SET_BACK)).exists()
    )


def _bury(server: Server) -> None:
    visits = seen_since(server.seen_at - STILL_ONLINE).filter(server=server)
    if Server.objects.select_for_update().filter(pk=server.pk, seen_at=server.seen_at):
        cut_off = set(visits.values_list("user", flat=True))
        server.delete()
        _end_outage("another server has stopped", cut_off)


def _end_outage(cause: str, cut_off: Collection[int] | None) -> None:
    outage_ended.send(Heartbeat, cut_off=cut_off)
    metrics.OUTAGES.inc()
    logger.info("The clocks of those who were cut off start afresh: %s", cause)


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
