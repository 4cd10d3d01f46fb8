"""What is pushed, when, and where to. Pure functions."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta
from fnmatch import fnmatchcase

from django.db import models
from django.utils.http import parse_http_date_safe
from django.utils.translation import gettext_lazy as _

# Those of Chrome, Firefox, Safari and Edge.
KNOWN_HOSTS = (
    "fcm.googleapis.com",
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
)
# A page that is open gets this long to have the notification read first.
HEAD_START = timedelta(seconds=3)
RETRIES = (timedelta(seconds=10), timedelta(minutes=1), timedelta(minutes=10))
LONGEST_PAUSE = timedelta(days=1)
_ENDPOINT = re.compile(r"https://([a-z0-9.-]+(?::[0-9]+)?)/[!-~]*")


class Topic(models.TextChoices):
    """A notification's kind begins with its topic."""

    INVITATION = "invitation", _("Invitations to a table")
    FRIEND = "friend", _("Friend requests")
    TABLE = "table", _("Players have come to my table")
    TOURNAMENT = "tournament", _("My tournament is about to start")
    CLUB = "club", _("My clubs' events and announcements")
    CHALLENGE = "challenge", _("Challenges")
    SANCTION = "sanction", _("Moderators' decisions about me")
    WAITING = "waiting", _("Someone is waiting for a game (once an hour at most)")


def usual_topics() -> list[str]:
    return [topic.value for topic in Topic if topic is not Topic.WAITING]


def topic_of(kind: str) -> str:
    return kind.partition("_")[0]


def is_quiet(hour: int, start: int | None, end: int | None) -> bool:
    """The quiet hours may run over midnight."""
    return start is not None and end is not None and (hour - start) % 24 < (end - start) % 24


def pause_asked(retry_after: str, now: datetime) -> timedelta:
    """The header gives seconds or a date."""
    if re.fullmatch("[0-9]{1,9}", retry_after):
        seconds = float(retry_after)
    else:
        seconds = (parse_http_date_safe(retry_after) or 0) - now.timestamp()
    return min(timedelta(seconds=max(seconds, 0)), LONGEST_PAUSE)


def is_push_service(endpoint: str, more_hosts: Iterable[str] = ()) -> bool:
    """A browser names the address that the server will post to, so it cannot be just any."""
    found = _ENDPOINT.fullmatch(endpoint)
    return bool(found and any(fnmatchcase(found[1], host) for host in (*KNOWN_HOSTS, *more_hosts)))
