"""One session, looked back on."""

from datetime import timedelta
from itertools import count, takewhile
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import User
from games.access import KEY_LENGTH, finished_deals
from games.engine import Rules, write_record
from games.models import DealRecord, Session
from ratings.models import Result
from ratings.pages import statistics

SUMMARY_SHOWN_FOR = timedelta(days=7)


def sheet_url(session_id: int, *, with_key: bool) -> str:
    """The key opens a private session's score sheet, and none of its cards."""
    query = {"key": _sheet_key(session_id)} if with_key else None
    return reverse("ratings:session", args=[session_id], query=query)


def link_to_share(session: Session, *, knows_sheet: bool) -> str:
    """Empty while there is no result, and for a stranger to a private table."""
    if not session.ended_at or (session.private and not knows_sheet):
        return ""
    return sheet_url(session.pk, with_key=session.private)


def opens_sheet(key: str, session: Session) -> bool:
    return constant_time_compare(key, _sheet_key(session.pk))


def _sheet_key(session_id: int) -> str:
    digest = salted_hmac("ratings.sheet", str(session_id), algorithm="sha256")
    return digest.hexdigest()[:KEY_LENGTH]


def open_deals(session: Session, viewer: User | AnonymousUser) -> QuerySet[DealRecord]:
    """The score sheet's deals whose cards this viewer may see. A voided one is not on the sheet."""
    return finished_deals(viewer).filter(session=session)


def game_record(session: Session, viewer: User | AnonymousUser) -> dict[str, Any] | None:
    """It stops before the first deal that is still secret: a gap would change the scores."""
    rows = {row.number: row for row in open_deals(session, viewer)}
    deals = [rows[number].restore() for number in takewhile(rows.__contains__, count(1))]
    return write_record(Rules(session.rules), deals) if deals else None


def last_session(user_id: int, within: timedelta = SUMMARY_SHOWN_FOR) -> Result | None:
    """The one that a stand-in is finishing for this player, or else the latest that has ended."""
    unfinished = Result.objects.filter(user=user_id, ended_at=None)
    lately = statistics.sessions(user_id).filter(ended_at__gte=timezone.now() - within)
    return unfinished.exclude(session__table__seats__user=user_id).first() or lately.first()
