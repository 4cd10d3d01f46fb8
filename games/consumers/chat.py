from collections.abc import Sequence
from typing import Any

from games import chat, wording
from games.board.chat import ChatLog
from realtime.consumers import SiteConsumer
from realtime.database import in_database
from realtime.regions import Hidden


class ChatMixin(SiteConsumer):
    """The chat of a table or of the lobby."""

    # Whom the viewer ignored when the chat was loaded.
    left_out_of_chat: frozenset[int] = frozenset()
    _last_loaded_line = 0
    _loaded_chats: tuple[int | None, ...] = ()

    @property
    def _reads_chat(self) -> bool:
        return True

    async def account_changed(self, message: dict[str, Any]) -> None:
        before = self.viewer.is_muted, self.viewer.is_banned
        await super().account_changed(message)
        # The periodic check also reports each change of seat, which brings no notice.
        is_news = "was" not in message or before != (self.viewer.is_muted, self.viewer.is_banned)
        if self.is_open and is_news:
            # The page then fetches the moderators' notices, which are a higher app's.
            await self.show(Hidden("account-changed"))

    async def chat_changed(self, message: dict[str, Any]) -> None:
        """Lines were removed or put back."""
        if message["table"] in self._loaded_chats and self._reads_chat:
            await self.load_chat(message["table"])

    async def load_chat(self, table_id: int | None) -> None:
        lines = await in_database(chat.history, table_id)
        self._loaded_chats, self.left_out_of_chat = (table_id,), self.viewer.ignored
        self._last_loaded_line = lines[-1]["id"] if lines else 0
        await self.show(ChatLog.of(lines, self.viewer, replaces=True))

    def added_lines(self, lines: Sequence[chat.LineData]) -> str:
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
