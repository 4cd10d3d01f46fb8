from collections.abc import Sequence
from typing import Any

from games.chat import LineData
from games.flow.state import TableState
from games.models import Table
from games.tables.live import LiveTable
from realtime.consumers import SiteConsumer


class TableFollower(SiteConsumer):
    """Keeps up with one table's state."""

    table: LiveTable | None = None
    code = ""
    # What it was last shown.
    state: TableState

    async def state_changed(self, state: TableState, lines: Sequence[LineData]) -> None:
        raise NotImplementedError

    async def follow(self, row: Table, *, at_the_table: bool = False) -> None:
        self.unfollow()
        self.table, self.code = LiveTable.of(row.pk), row.code
        await self.table.follow(self, self.viewer.user_id if at_the_table else None)
        self.state = self.table.state
        await self.redraw()

    def unfollow(self) -> None:
        if self.table:
            self.table.unfollow(self)
            self.table = None

    def clean_up(self) -> None:
        super().clean_up()
        self.unfollow()

    async def redraw(self) -> None:
        """Show all afresh, as something may have been missed."""
        await self.state_changed(self.state, [])

    async def table_changed(self, message: dict[str, Any]) -> None:
        if message["table"] is not self.table:
            return
        if is_newer := message["state"].version > self.state.version:
            self.state = message["state"]
        if is_newer and message["lines"] is None:
            await self.redraw()
        elif is_newer or message["lines"]:
            await self.state_changed(self.state, message["lines"])

    async def connections_changed(self, message: dict[str, Any]) -> None:
        """Someone at the table has lost their connection, or has it back."""

    async def seat_taken(self, message: dict[str, Any]) -> None:
        """The viewer sat down somewhere, perhaps in another tab."""

    async def seat_moved(self, message: dict[str, Any]) -> None:
        """The viewer, who sat alone, has gone over to another table."""

    async def chat_posted(self, message: dict[str, Any]) -> None:
        """A person wrote in one of this socket's groups."""

    async def chat_changed(self, message: dict[str, Any]) -> None:
        """Lines were removed from the chat of one of this socket's groups."""
