"""The chat's regions, shared by tables and the lobby."""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct

from games import wording
from games.chat import ChatRefusal, LineData
from games.flow.events import News
from realtime.regions import Region
from realtime.viewers import Viewer


class Line(Region, Struct, frozen=True):
    template = "games/board/chat_line.html"
    name: str
    text: str
    news: str
    points: int | None

    @property
    def words(self) -> object:
        return wording.PHRASES.get(self.text, self.text)

    @property
    def event(self) -> str:
        return wording.news_text(News(self.news), self.name, self.points)


class ChatLog(Region, Struct, frozen=True):
    template = "games/board/chat_log.html"
    blanks = ("lines",)
    lines: tuple[Line, ...]
    # Otherwise the lines are added to those that the page has.
    replaces: bool

    @classmethod
    def of(cls, lines: Iterable[LineData], viewer: Viewer, *, replaces: bool) -> Self:
        shown = (line for line in lines if line["news"] or line["author_id"] not in viewer.ignored)
        return cls(
            tuple(Line(line["name"], line["text"], line["news"], line["points"]) for line in shown),
            replaces,
        )


class ChatRule(Region, Struct, frozen=True):
    """Why the viewer cannot write now, if they cannot."""

    template = "games/board/chat_rule.html"
    refusal: ChatRefusal | None

    @property
    def is_lasting(self) -> bool:
        """Otherwise it ends with the deal, and a line may be written meanwhile."""
        return self.refusal not in (None, ChatRefusal.SPECTATOR, ChatRefusal.SITTING_OUT)

    @property
    def is_sanction(self) -> bool:
        return self.refusal is ChatRefusal.MUTED

    @property
    def reason(self) -> object:
        return wording.CHAT_REFUSALS[self.refusal] if self.refusal else ""
