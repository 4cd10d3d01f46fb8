"""The least that a move could cost: a bare consumer that echoes to a table's three sockets.

It has no database, rules, templates or channel layer.
"""

import json
import sys
from collections import defaultdict
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from zolesite.operations import server

_tables: defaultdict[str, list["Echo"]] = defaultdict(list)


class Echo(AsyncWebsocketConsumer):
    frame_size = 0

    async def connect(self) -> None:
        await self.accept()
        _tables[self.scope["path"]].append(self)
        await self.send(self.frame(0))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        frame = self.frame(json.loads(text_data or "")["seq"] + 1)
        for socket in _tables[self.scope["path"]]:
            await socket.send(frame)

    def frame(self, seq: int) -> str:
        return f'<i data-seq="{seq}" data-move="play QC">'.ljust(self.frame_size)


def _application() -> Any:
    return Echo.as_asgi()


if __name__ == "__main__":
    settings.configure()
    port, Echo.frame_size = map(int, sys.argv[1:])
    server.run(_application, "127.0.0.1", port, lambda: None)
