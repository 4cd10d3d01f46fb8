"""Tells members of their club's events and announcements.

It compares each event with what was last told of it, so it follows a change made anywhere, and
a second process or a restart tells nobody twice.
"""

import zlib
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import Truncator

from accounts.wordfilter import masked
from clubs.models import Announcement, Club, Event
from notifications import sending
from realtime.long_work import batches, in_short_steps
from tournaments.models import Tournament

REMINDED_BEFORE = timedelta(days=1)
TOLD_AT_ONCE = 20
QUOTED_LENGTH = 120
KINDS = ("club_event", "club_event_moved", "club_event_soon", "club_event_off")
COMING, SOON, OFF = "coming", "soon", "off"


def tell_members() -> None:
    now = timezone.now()
    for event, key in _untold(now):
        _tell_of_event(event, key, now)
    for news in Announcement.objects.filter(told=False).select_related("club"):
        text = Truncator(" ".join(news.text.split())).chars(QUOTED_LENGTH)
        _tell(news.club, "club_news", news.pk, news.club.get_absolute_url(), text=text)
        if not Announcement.objects.filter(pk=news.pk).update(told=True):
            sending.withdraw("club_news", news.pk)


def take_back(key: str) -> None:
    for kind in KINDS if key else ():
        sending.withdraw(kind, key)


def _ahead(now: datetime) -> QuerySet[Event]:
    return Event.objects.filter(
        tournament__starts_at__gt=now,
        tournament__stage__in=[Tournament.Stage.PLANNED, Tournament.Stage.CALLED_OFF],
        tell_from__lte=now,
        club__closed=False,
    )


def _untold(now: datetime) -> Iterator[tuple[Event, str]]:
    columns = ("tournament__starts_at", "tournament__venue", "town", "tournament__stage")
    for pk, told, start, venue, town, stage in _ahead(now).values_list("pk", "told", *columns):
        phase = SOON if start - now < REMINDED_BEFORE else COMING
        phase = OFF if stage == Tournament.Stage.CALLED_OFF else phase
        when_and_where = zlib.crc32(f"{start.timestamp()} {venue} {town}".encode())
        if (key := f"{pk}.{when_and_where}.{phase}") != told:
            event = Event.objects.select_related("club", "tournament").filter(pk=pk, told=told)
            yield from ((one, key) for one in event)


def _kind(told: str, key: str) -> str | None:
    (what, _dot, phase), before = key.rpartition("."), told.rpartition(".")[0]
    if phase == OFF:
        return "club_event_off" if told else None
    if not told:
        return "club_event"
    return "club_event_soon" if what == before else "club_event_moved"


def _tell_of_event(event: Event, key: str, now: datetime) -> None:
    tournament = event.tournament
    if kind := _kind(event.told, key):
        _tell(
            event.club,
            kind,
            key,
            tournament.get_absolute_url(),
            lasts=min(sending.KEPT, tournament.starts_at - now + REMINDED_BEFORE),
            name=tournament.name,
            time=f"{timezone.localtime(tournament.starts_at):%d.%m. %H:%M}",
            place=", ".join(filter(None, (masked(tournament.venue), event.town))),
        )
    take_back(event.told)
    Event.objects.filter(pk=event.pk, told=event.told).update(told=key)


def _tell(club: Club, kind: str, key: str | int, url: str, **facts: Any) -> None:
    members = club.memberships.members().values_list("user", flat=True)
    in_short_steps(
        batches(members, TOLD_AT_ONCE),
        lambda some: sending.notify(some, kind, key, url, club=club.name, **facts),
    )
