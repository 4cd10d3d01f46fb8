"""Carries broadcasts between server processes, which are one group of the channel layer."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings

from realtime import metrics
from realtime.broadcast import groups
from realtime.broadcast.groups import Message

logger = logging.getLogger(__name__)

SERVERS = "servers"
# The layer does not tell when its line is dead, so each process also sends when it has no news.
PROBE_SECONDS = 1.0
SILENCE_SECONDS = 3.0
# Past this, broadcasts are dropped, and the periodic checks make up for them.
OUTBOX_LIMIT = 10_000


def _layer() -> Any:
    return get_channel_layer()


def _redis_faults() -> tuple[type[Exception], ...]:
    # Importing it would add a fifth to the start of every command, with or without Redis.
    from redis import RedisError

    return RedisError, OSError


class Relay:
    def __init__(self) -> None:
        # None until the first attempt has told.
        self.is_connected: bool | None = None
        self._channel: str | None = None
        self._outbox: list[tuple[str, Message]] = []
        self._has_post = asyncio.Event()

    @property
    def is_in_use(self) -> bool:
        return bool(settings.CHANNEL_LAYERS)

    def post(self, group: str, message: Message) -> None:
        """For the other processes, from the event loop."""
        if self.is_in_use and len(self._outbox) < OUTBOX_LIMIT:
            self._outbox.append((group, message))
            self._has_post.set()

    def send_from_a_command(self, group: str, message: Message) -> None:
        if self.is_in_use:
            async_to_sync(self._send)([(group, message)])

    async def probe(self) -> None:
        self._has_post.set()

    async def keep_sending(self) -> None:
        while True:
            await self._has_post.wait()
            self._has_post.clear()
            posts, self._outbox = self._outbox, []
            await self._send(posts)

    async def listen(self) -> None:
        """Deliver the other processes' broadcasts. Returns when the line has gone dead."""
        try:
            self._channel = await _layer().new_channel()
            await _layer().group_add(SERVERS, self._channel)
            await self.probe()
            while True:
                async with asyncio.timeout(SILENCE_SECONDS):
                    message = await _layer().receive(self._channel)
                self._note_connection(True)
                for group, post in message["posts"] if message["sender"] != self._channel else ():
                    metrics.RELAYED.inc()
                    groups.deliver(group, post)
        except _redis_faults():
            self._note_connection(False)
            with suppress(*_redis_faults()):
                await _layer().flush()

    async def _send(self, posts: list[tuple[str, Message]]) -> None:
        # `listen` reports a dead line.
        with suppress(*_redis_faults()):
            message = {"type": "broadcast", "sender": self._channel, "posts": posts}
            await _layer().group_send(SERVERS, message)

    def _note_connection(self, connected: bool) -> None:
        if connected and self.is_connected is False:
            logger.info("Redis is back")
        elif not connected and self.is_connected is not False:
            logger.warning("Redis does not answer: other processes' moves arrive late")
        self.is_connected = connected


relay = Relay()
