"""Carries broadcasts between server processes, over the Redis channel layer."""

import asyncio
import logging
import uuid
from contextlib import suppress
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings

from realtime.broadcast import groups
from realtime.broadcast.groups import Message

logger = logging.getLogger(__name__)

SERVERS = "servers"
# A process hears its own batches too, and sends an empty one this often to test the line.
PROBE_SECONDS = 1.0
SILENCE_SECONDS = 3.0
# A round trip costs as much as a move, so a busy process lets its broadcasts gather.
GATHER_SECONDS = 0.04
# Past this, broadcasts are dropped, and the periodic checks make up for them.
OUTBOX_LIMIT = 10_000


def _redis_faults() -> tuple[type[Exception], ...]:
    # Importing it would add a fifth to the start of every command, with or without Redis.
    from redis import RedisError

    return RedisError, OSError


class Relay:
    def __init__(self) -> None:
        # None until the first attempt has told.
        self.is_connected: bool | None = None
        self._name = uuid.uuid4().hex
        self._outbox: list[tuple[str, Message]] = []
        self._has_post = asyncio.Event()

    @property
    def is_in_use(self) -> bool:
        return bool(settings.CHANNEL_LAYERS)

    def post(self, group: str, message: Message) -> None:
        if self.is_in_use and len(self._outbox) < OUTBOX_LIMIT:
            self._outbox.append((group, message))
            self._has_post.set()

    async def send(self, batch: list[tuple[str, Message]]) -> None:
        layer: Any = get_channel_layer()
        # `listen` reports a dead line.
        with suppress(*_redis_faults()):
            await layer.group_send(SERVERS, {"sender": self._name, "batch": batch})

    async def keep_sending(self) -> None:
        """In order, and all that has gathered in one round trip."""
        while True:
            await self._has_post.wait()
            self._has_post.clear()
            batch, self._outbox = self._outbox, []
            await self.send(batch)
            await asyncio.sleep(GATHER_SECONDS)

    async def probe(self) -> None:
        self._has_post.set()

    async def listen(self) -> None:
        """Deliver the other processes' broadcasts. Returns when the line has gone dead."""
        layer: Any = get_channel_layer()
        try:
            channel = await layer.new_channel()
            await layer.group_add(SERVERS, channel)
            await self.probe()
            while True:
                async with asyncio.timeout(SILENCE_SECONDS):
                    parcel = await layer.receive(channel)
                self._note_connection(True)
                if parcel["sender"] != self._name:
                    for group, message in parcel["batch"]:
                        groups.deliver(group, message)
        except _redis_faults():
            self._note_connection(False)
            with suppress(*_redis_faults()):
                await layer.flush()

    def _note_connection(self, connected: bool) -> None:
        if connected and self.is_connected is False:
            logger.info("Redis is back")
        elif not connected and self.is_connected is not False:
            logger.warning("Redis does not answer: other processes' moves arrive late")
        self.is_connected = connected


relay = Relay()
