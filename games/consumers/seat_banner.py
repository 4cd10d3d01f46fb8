from collections.abc import Sequence
from typing import Any

from games import chat, tables
from games.board.seat_banner import SeatBanner
from games.consumers.follower import TableFollower
from games.flow.state import TableState
from notifications.consumers import BellMixin
from realtime.database import in_database


class SeatBannerConsumer(BellMixin, TableFollower):
    """Keeps a person online, and tells them when their table needs them."""

    async def start(self) -> None:
        await self.seat_taken({})

    async def seat_taken(self, message: dict[str, Any]) -> None:
        if table := await in_database(tables.table_of, self.viewer.user_id):
            await self.follow(table)
        else:
            await self.update({"seat_banner": SeatBanner()})

    async def state_changed(self, state: TableState, lines: Sequence[chat.LineData]) -> None:
        await self.update({"seat_banner": SeatBanner.to(self.code, state, self.viewer.user_id)})
