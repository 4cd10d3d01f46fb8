from typing import Any

from games import chat, tables
from games.audiences import table_group
from games.flow.state import TableState
from games.models import Table
from games.tables import stored_state
from realtime.consumers import SiteConsumer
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
        if self.table_id is not None:
            state = await in_database(tables.load, self.table_id)
            self.version = state.version
            await self.state_changed(state, [])

    async def table_changed(self, message: dict[str, Any]) -> None:
        state = stored_state.decode(message["state"])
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
