"""Brings a warning of a restart to the tables that are open in this process."""

import asyncio
from typing import Any

from games.consumers.table import TableConsumer
from office.models import Announcement
from realtime.background import spawn
from realtime.database import in_database

# Each page then asks for its notices, and all at once they would hold the moves up.
SECONDS_BETWEEN_PAGES = 0.04


class Watch:
    def __init__(self) -> None:
        # None until the first look. A page that reconnects asks by itself.
        self._warnings: list[Any] | None = None

    async def look(self) -> None:
        before, self._warnings = self._warnings, await in_database(_warnings)
        if before is not None and before != self._warnings:
            for socket in TableConsumer.open_sockets():
                if socket.is_open:
                    spawn(socket.dispatch({"type": "account.changed"}))
                    await asyncio.sleep(SECONDS_BETWEEN_PAGES)


def _warnings() -> list[Any]:
    current = Announcement.objects.current().restarts().order_by("pk")
    return list(current.values_list("pk", "ends_at", "text_lv", "text_en", "text_ru"))


watch = Watch()
