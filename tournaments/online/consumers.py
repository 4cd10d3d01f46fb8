"""The socket of a member who has an online tournament's page open."""

import time
from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from games import chat, tables
from games.access import room_chat_refusal
from games.board.chat import ChatRule
from games.consumers.chat import ChatMixin
from games.consumers.incoming import Say
from games.consumers.seat_banner import SeatBannerConsumer
from realtime.background import spawn
from realtime.consumers import CLOSE_FOR_GOOD
from realtime.database import in_database
from realtime.regions import Redirect, Region
from tournaments.models import Tournament
from tournaments.online.own_entry import OwnEntry, own_entries
from tournaments.online.timing import timing
from tournaments.pages import overview

# Bounds a large tournament's cost. Its lists reach a few sockets at a time, and all else at once.
ENTRANTS_LISTED_AT_ONCE = 6000


class News(NamedTuple):
    overview: overview.Overview
    room_id: int | None
    own: dict[int, OwnEntry]


class TournamentConsumer(ChatMixin, SeatBannerConsumer):
    messages = Say

    room_id: int | None = None
    # What the browser was last brought up to.
    shown: object = None
    listed_stamp = ""
    listed_at = 0.0
    has_new_seat = False

    @property
    def tournament_code(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["tournament"])

    async def start(self) -> None:
        await super().start()
        await self.update({"chat_rule": ChatRule(room_chat_refusal(self.viewer))})
        news = await in_database(_news, self.tournament_code, [self.viewer.user_id])
        await self.tournament_changed({"news": news, "lists": True})

    async def seat_taken(self, message: dict[str, Any]) -> None:
        """A draw seats hundreds at once, so their banners wait their turn with the lists."""
        self.has_new_seat, self.listed_stamp = True, ""

    async def viewer_changed(self) -> None:
        # A draw changes hundreds of viewers at once, by seating them.
        if self.room_id and self.viewer.ignored != self.left_out_of_chat:
            await self.load_chat(self.room_id)
        await self.update({"chat_rule": ChatRule(room_chat_refusal(self.viewer))})

    async def tournament_changed(self, message: dict[str, Any]) -> None:
        if (news := message["news"]) is None:
            await self.show(Redirect(reverse("tournaments:index")))
            await self.close(CLOSE_FOR_GOOD)
            return
        self.shown = self.gist(news)
        await self._enter_room(news.room_id)
        shown = news.overview
        regions: dict[str, Region] = {"status": shown.status, "podium": shown.podium}
        if message["lists"]:
            self.listed_stamp, self.listed_at = shown.stamp, time.monotonic()
            regions |= {"standings": shown.standings, "tables": shown.tables}
        await self.update(regions | {"own_entry": news.own[self.viewer.user_id]})
        if message["lists"] and self.has_new_seat:
            self.has_new_seat = False
            await super().seat_taken({})

    async def chat_posted(self, message: dict[str, Any]) -> None:
        if message["table"] == self.room_id:
            await self.update({}, self.added_lines([message["line"]]))

    async def handle(self, message: Say) -> None:
        if (refusal := room_chat_refusal(self.viewer)) is None:
            await self._enter_room(await in_database(_room, self.tournament_code))
        if refusal or self.room_id:
            await self.say(self.room_id, message.text, refusal)

    def gist(self, news: News) -> object:
        shown = news.overview
        return shown.status, shown.podium, news.room_id, news.own.get(self.viewer.user_id)

    async def _enter_room(self, room_id: int | None) -> None:
        if room_id and room_id != self.room_id:
            self.room_id = room_id
            await self.join(chat.group(room_id))
            await self.load_chat(room_id)


async def refresh_pages() -> None:
    """One look at each tournament serves all of this process's sockets."""
    readers = defaultdict(list)
    for socket in TournamentConsumer.open_sockets():
        readers[socket.tournament_code].append(socket)
    for code in await in_database(_being_seated) if readers else ():
        readers.pop(code, None)
    for code, sockets in readers.items():
        news = await in_database(_news, code, {socket.viewer.user_id for socket in sockets})
        due = _due_for_lists(sockets, news.overview) if news else set()
        for socket in sockets:
            if news is None or socket in due or socket.shown != socket.gist(news):
                message = {"type": "tournament.changed", "news": news, "lists": socket in due}
                spawn(socket.dispatch(message))


def _due_for_lists(
    sockets: list[TournamentConsumer], shown: overview.Overview
) -> set[TournamentConsumer]:
    """Those that have waited longest."""
    behind = [socket for socket in sockets if socket.listed_stamp != shown.stamp]
    behind.sort(key=lambda socket: socket.listed_at)
    return set(behind[: ENTRANTS_LISTED_AT_ONCE // max(1, shown.standings.count)])


def _being_seated() -> set[str]:
    since = timezone.now() - timing().seating
    unopened = Tournament.objects.filter(stage=Tournament.Stage.PLAYING, tables__opened=False)
    rounds = unopened.filter(online=True).values_list("code", "round_ends_at", "minutes").distinct()
    return {
        code for code, end, minutes in rounds if end and end - timedelta(minutes=minutes) > since
    }


def _news(code: str, user_ids: Collection[int]) -> News | None:
    if (tournament := Tournament.objects.filter(code=code, online=True).first()) is None:
        return None
    shown = overview.load(tournament)
    return News(shown, tournament.room_id, own_entries(tournament, shown.scores, user_ids))


def _room(code: str) -> int | None:
    """It is opened for the first line, so that a tournament nobody looks at leaves nothing."""
    found = Tournament.objects.filter(code=code)
    if room_id := found.values_list("room", flat=True).first():
        return room_id
    with transaction.atomic():
        tournament = found.select_for_update(no_key=True).first()
        if tournament and not tournament.room_id:
            found.update(room=tables.open_room(max(timezone.now(), tournament.starts_at)))
    return found.values_list("room", flat=True).first()
