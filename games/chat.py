"""The chat of a table, or of the lobby where `table_id` is None."""

import re
from enum import StrEnum
from typing import TypedDict

from django.db import transaction
from django.db.models import QuerySet

from accounts.limits import Limit, allow
from accounts.models import User
from accounts.wordfilter import masked
from games import signals
from games.flow.events import Announced
from games.models import ChatLine
from realtime import broadcast

MAX_LENGTH = 300
RATE = Limit("chat", count=5, seconds=10)
HISTORY = 50

# Control characters, and the marks that reverse the text around them.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069]")


class LineData(TypedDict):
    """A line as it travels to sockets."""

    id: int
    author_id: int | None
    name: str
    text: str
    news: str
    points: int | None


class ChatRefusal(StrEnum):
    TOO_LONG = "too_long"
    TOO_FAST = "too_fast"
    MUTED = "muted"
    GUEST = "guest"
    SPECTATOR = "spectator"
    SITTING_OUT = "sitting_out"
    NOT_SEATED = "not_seated"


class ChatRefusedError(Exception):
    def __init__(self, refusal: ChatRefusal) -> None:
        super().__init__(refusal.value)
        self.refusal = refusal


def group(table_id: int | None) -> str:
    """The broadcast group of a chat's readers."""
    return f"chat.{table_id or 'lobby'}"


def post(table_id: int | None, user_id: int, text: str) -> None:
    """Raises ChatRefusedError."""
    if len(text.strip()) > MAX_LENGTH:
        raise ChatRefusedError(ChatRefusal.TOO_LONG)
    text = " ".join(_UNPRINTABLE.sub(" ", text).split())
    if not text:
        return
    author = User.objects.get(pk=user_id)
    if author.is_muted or author.is_banned or not author.is_active:
        raise ChatRefusedError(ChatRefusal.MUTED)
    if not allow(RATE, user_id):
        raise ChatRefusedError(ChatRefusal.TOO_FAST)
    shown = masked(text)
    with transaction.atomic():
        line = ChatLine.objects.create(table_id=table_id, author=author, typed=text, shown=shown)
        signals.chat_posted.send(ChatLine, line=line)
        message = {"type": "chat.posted", "table": table_id, "line": _data(line, author.username)}
        broadcast.publish(group(table_id), message)


def set_removed(lines: QuerySet[ChatLine], decision_id: int | None) -> None:
    """Take lines off everyone's page, or with None put them back."""
    rooms = set(lines.values_list("table", flat=True).distinct())
    lines.update(removed_by=decision_id)
    for table_id in rooms:
        show_afresh(table_id)


def show_afresh(table_id: int | None) -> None:
    broadcast.publish(group(table_id), {"type": "chat.changed", "table": table_id})


def announce(table_id: int, event: Announced) -> LineData:
    """Store one of the game's events. It travels with the table's new state."""
    subject = event.subject
    line = ChatLine.objects.create(
        table_id=table_id,
        author_id=subject.user_id if subject else None,
        computer_name=subject.name if subject and subject.computer else "",
        news=event.news.value,
        points=event.points,
    )
    return _data(line, subject.name if subject else "")


def history(table_id: int | None) -> list[LineData]:
    on_show = ChatLine.objects.filter(table=table_id, removed_by=None)
    lines = on_show.select_related("author").order_by("-pk")
    return [
        _data(line, line.author.username if line.author else line.computer_name)
        for line in reversed(lines[:HISTORY])
    ]


def _data(line: ChatLine, name: str) -> LineData:
    return LineData(
        id=line.pk,
        author_id=line.author_id,
        name=name,
        text=line.shown,
        news=line.news,
        points=line.points,
    )
