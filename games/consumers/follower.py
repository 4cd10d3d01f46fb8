from typing import Any

from games import chat, tables
from games.audiences import table_group
from games.flow.state import TableState
from games.models import Table
from games.tables import stored_state
from games.tables.stored_state import NewerFormatError, UnreadableError
from realtime.consumers import CLOSE_RETRY, SiteConsumer
from realtime.database import in_database


class TableFollower(SiteConsumer):
    """Keeps up with one table's state. The database is the truth, and broadcasts only a hint."""

    table_id: int | None = None
    code = ""
    version = -1

    async def state_changed(self, state: TableState, lines: list[chat.LineData]) -> None:
        raise NotImplementedError

    async def follow(self, table: Table) -> None:
        if self.table_id is not None:
            await self.leave(table_group(self.table_id))
        self.table_id, self.code, self.version = table.pk, table.code, -1
        await self.join(table_group(table.pk))
        await self.reload()

    async def reload(self) -> None:
        if state := await self.load_state():
            self.version = state.version
            await self.state_changed(state, [])

    async def load_state(self) -> TableState | None:
        """None if a later release has the table, and then the browser is sent to find it."""
        try:
            return await in_database(tables.load, self.table_id) if self.table_id else None
        except NewerFormatError:
            await self.close(CLOSE_RETRY)
            return None

    async def table_changed(self, message: dict[str, Any]) -> None:
        if message["table"] != self.table_id:
            return
        try:
            state = stored_state.decode(message["state"])
        except (NewerFormatError, UnreadableError):
            await self.reload()
            return
        if state.version == self.version + 1:
            self.version = state.version
            await self.state_changed(state, message["lines"])
        elif state.version > self.version:
            await self.reload()

    async def table_behind(self, message: dict[str, Any]) -> None:
        if message["version"] > self.version:
            await self.reload()

    async def seat_taken(self, message: dict[str, Any]) -> None:
        """The viewer sat down somewhere, perhaps in another tab."""

    async def seat_moved(self, message: dict[str, Any]) -> None:
        """The viewer, who sat alone, has gone over to another table."""

    async def chat_posted(self, message: dict[str, Any]) -> None:
        """A person wrote in one of this socket's groups."""

    async def chat_changed(self, message: dict[str, Any]) -> None:
        """Lines were removed from the chat of one of this socket's groups."""
