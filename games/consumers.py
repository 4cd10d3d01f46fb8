"""The sockets of the table's page and of every page that leads back to it."""

import time
from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils.functional import Promise

from games import chat, codec, tables, wording
from games.access import Role, TooManyGuessesError, chat_refusal, find_table, reads_chat, role_at
from games.board import board
from games.board.chat import ChatLog
from games.board.perspective import perspective
from games.board.way_back import WayBack
from games.engine import IllegalMoveError
from games.flow.commands import RefusedError
from games.flow.state import TableState
from games.messages import Click, Say
from games.models import Table
from realtime.consumers import CLOSE_FOR_GOOD, SiteConsumer
from realtime.database import in_database
from realtime.regions import Redirect


class TableFollower(SiteConsumer):
    """Keeps up with one table's state. The database is the truth, and broadcasts only a hint."""

    table_id: int | None = None
    code = ""
    version = -1

    async def state_changed(self, state: TableState, lines: list[chat.LineData]) -> None:
        raise NotImplementedError

    async def follow(self, table: Table) -> None:
        if self.table_id is not None:
            await self.leave(tables.table_group(self.table_id))
        self.table_id, self.code, self.version = table.pk, table.code, -1
        await self.join(tables.table_group(table.pk))
        await self.reload()

    async def reload(self) -> None:
        if self.table_id is not None:
            state = await in_database(tables.load, self.table_id)
            self.version = state.version
            await self.state_changed(state, [])

    async def table_changed(self, message: dict[str, Any]) -> None:
        state = codec.decode(message["state"])
        if message["table"] != self.table_id or state.version <= self.version:
            return
        if state.version == self.version + 1:
            self.version = state.version
            await self.state_changed(state, message["lines"])
        else:
            await self.reload()

    async def table_behind(self, message: dict[str, Any]) -> None:
        if message["version"] > self.version:
            await self.reload()

    async def seat_taken(self, message: dict[str, Any]) -> None:
        """The viewer sat down somewhere, perhaps in another tab."""

    async def chat_posted(self, message: dict[str, Any]) -> None:
        """A person wrote in one of this socket's groups."""


class ChatMixin(SiteConsumer):
    _last_loaded_line = 0

    async def load_chat(self, table_id: int | None) -> None:
        lines = await in_database(chat.history, table_id)
        self._last_loaded_line = lines[-1]["id"] if lines else 0
        await self.show(ChatLog.of(lines, self.viewer, replaces=True))

    def added_lines(self, lines: list[chat.LineData]) -> str:
        new = [line for line in lines if line["id"] > self._last_loaded_line]
        log = ChatLog.of(new, self.viewer, replaces=False)
        return log.html(self.screen.language) if log.lines else ""

    async def say(self, table_id: int | None, text: str, refusal: chat.ChatRefusal | None) -> None:
        try:
            if refusal is None:
                await in_database(chat.post, table_id, self.viewer.user_id, text)
        except chat.ChatRefusedError as error:
            refusal = error.refusal
        if refusal:
            await self.refuse(wording.CHAT_REFUSALS[refusal], about="chat")


class WayBackConsumer(TableFollower):
    """Keeps a person online, and tells them when their table needs them."""

    async def start(self) -> None:
        await self.seat_taken({})

    async def seat_taken(self, message: dict[str, Any]) -> None:
        if table := await in_database(tables.table_of, self.viewer.user_id):
            await self.follow(table)
        else:
            await self.update({"way_back": WayBack()})

    async def state_changed(self, state: TableState, lines: list[chat.LineData]) -> None:
        await self.update({"way_back": WayBack.to(self.code, state, self.viewer.user_id)})


class TableConsumer(ChatMixin, TableFollower):
    messages = Click | Say

    state: TableState
    role: Role | None = None

    async def start(self) -> None:
        code = self.scope["url_route"]["kwargs"]["code"]
        try:
            table = await in_database(find_table, code, self.viewer.user_id)
        except TooManyGuessesError:
            table = None
        if table:
            await self.follow(table)
        else:
            await self.send_to_lobby()

    async def reload(self) -> None:
        await super().reload()
        if self._reads_chat:
            await self.load_chat(self.table_id)

    async def state_changed(self, state: TableState, lines: list[chat.LineData]) -> None:
        before, role = self.role, role_at(state, self.viewer.user_id)
        if before is Role.DEPARTED and role not in (Role.DEPARTED, Role.SEATED):
            # The table plays on, and the summary stays for as long as they care to read it.
            await self.close(CLOSE_FOR_GOOD)
        elif role is Role.SHUT_OUT or (
            before is Role.SEATED and role not in (before, Role.DEPARTED)
        ):
            await self.send_to_lobby()
        else:
            self.state, self.role = state, role
            view = perspective(self.code, state, self.viewer, tables.timing(), time.time())
            await self.update(board(view), self.added_lines(lines) if self._reads_chat else "")

    async def viewer_changed(self) -> None:
        await self.reload()

    async def chat_posted(self, message: dict[str, Any]) -> None:
        if self._reads_chat:
            await self.update({}, self.added_lines([message["line"]]))

    async def handle(self, message: Click | Say) -> None:
        assert self.table_id is not None
        if isinstance(message, Say):
            await self.say(self.table_id, message.text, chat_refusal(self.state, self.viewer))
            return
        try:
            await in_database(tables.act, self.table_id, message.request(self.viewer.user_id))
        except RefusedError as error:
            await self._refuse_click(wording.REFUSALS[error.refusal])
        except IllegalMoveError as error:
            await self._refuse_click(wording.VIOLATIONS[error.violation])

    async def send_to_lobby(self) -> None:
        await self.show(Redirect(reverse(settings.LOGIN_REDIRECT_URL)))
        await self.close(CLOSE_FOR_GOOD)

    async def _refuse_click(self, text: Promise) -> None:
        await self.refuse(text, about="click")
        # The click may have come from a page that had missed something.
        if (await in_database(tables.load, self.table_id or 0)).version > self.version:
            await self.reload()

    @property
    def _reads_chat(self) -> bool:
        return self.is_open and self.role is not None and reads_chat(self.state, self.role)
