"""Carries broadcasts between server processes, over the Redis channel layer.

A process subscribes only to the groups that it has sockets in. It greets each, and any other
process there answers, so both know whether they have the group to themselves. When one leaves,
the others greet again.
"""

import asyncio
import logging
import time
import uuid
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings

from realtime import metrics
from realtime.background import spawn
from realtime.broadcast import groups
from realtime.broadcast.groups import Message

logger = logging.getLogger(__name__)

SERVERS = "servers"
# Each process calls to all, itself too, this often. That tests the line, and tells who is there.
PROBE_SECONDS = 1.0
SILENCE_SECONDS = 3.0
ALONE_AFTER_SECONDS = 10.0
# A socket waits no longer than this for its group's subscription.
SUBSCRIBE_SECONDS = 0.25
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
        self._name = uuid.uuid4().hex
        self._outbox: list[tuple[str, Message]] = []
        self._has_post = asyncio.Event()
        self._channel: str | None = None
        self._subscribed: set[str] = set()
        # Of those, the ones that no other process listens to, with what a newcomer will be sent.
        self._own: dict[str, list[Message]] = {}
        # A process that has long heard from no other need tell nobody.
        self._alone_from = time.monotonic() + ALONE_AFTER_SECONDS
        # A process of a release that does not greet may be listening to any group.
        self._all_greet_from = 0.0

    @property
    def is_in_use(self) -> bool:
        return bool(settings.CHANNEL_LAYERS)

    def post(self, group: str, message: Message) -> None:
        has_company = self.is_in_use and time.monotonic() < self._alone_from
        if has_company and len(self._outbox) < OUTBOX_LIMIT:
            self._outbox.append((group, message))
            self._has_post.set()

    def post_snapshot(self, group: str, message: Message) -> None:
        if group in self._own and time.monotonic() > self._all_greet_from:
            self._own[group] = [message]
        else:
            self.post(group, message)

    def doubt(self, group: str) -> None:
        """A change went unheard, so another process may be here whose greeting was lost."""
        if group in self._own:
            spawn(self._greet(group))

    async def send(
        self, group: str, messages: list[Message], *, greets: bool = False, leaves: bool = False
    ) -> bool:
        """False if the line is dead, which `listen` reports."""
        parcel = {
            "sender": self._name,
            "group": group,
            "messages": messages,
            "listens": group in self._subscribed,
            "greets": greets,
            "leaves": leaves,
        }
        try:
            await _layer().group_send(group, parcel)
        except _redis_faults():
            return False
        return True

    async def keep_sending(self) -> None:
        """In order, and in one parcel for as long as the group stays the same."""
        while True:
            await self._has_post.wait()
            self._has_post.clear()
            batch, self._outbox = self._outbox, []
            for group, posts in groupby(batch, key=itemgetter(0)):
                if not await self.send(group, [message for _, message in posts]):
                    break

    async def follow(self, group: str) -> None:
        """Have the other processes' messages for this group come here too."""
        if self._channel and self.is_connected and group not in self._subscribed:
            await asyncio.wait([spawn(self._subscribe(group))], timeout=SUBSCRIBE_SECONDS)

    async def probe(self) -> None:
        """Also brings the subscriptions up to date with this process's sockets."""
        await self.send(SERVERS, [])
        for group in groups.in_use() - self._subscribed:
            await self._subscribe(group)
        for group in self._subscribed - groups.in_use():
            if self._channel and not groups.has_members(group):
                self._subscribed.discard(group)
                was_shared = self._own.pop(group, None) is None
                with suppress(*_redis_faults()):
                    await _layer().group_discard(group, self._channel)
                if was_shared:
                    await self.send(group, [], leaves=True)

    async def listen(self) -> None:
        """Deliver the other processes' broadcasts. Returns when the line has gone dead."""
        layer = _layer()
        try:
            self._channel = channel = await layer.new_channel()
            await layer.group_add(SERVERS, channel)
            await self.probe()
            while True:
                async with asyncio.timeout(SILENCE_SECONDS):
                    parcel = await layer.receive(channel)
                self._note_connection(True)
                if parcel["sender"] != self._name:
                    self._take(parcel)
        except _redis_faults():
            self._channel, self._subscribed, self._own = None, set(), {}
            self._note_connection(False)
            with suppress(*_redis_faults()):
                await layer.flush()

    def _take(self, parcel: dict[str, Any]) -> None:
        self._alone_from = time.monotonic() + ALONE_AFTER_SECONDS
        group = parcel["group"]
        if "greets" not in parcel:
            self._all_greet_from = self._alone_from
        # Any word from a listener will do, as its greeting may have been lost.
        elif parcel["greets"] or (parcel["listens"] and group in self._own):
            spawn(self.send(group, self._own.pop(group, [])))
        elif parcel.get("leaves"):
            spawn(self._greet(group))
        for message in parcel["messages"]:
            metrics.RELAYED.inc()
            groups.deliver(group, message)

    async def _subscribe(self, group: str) -> None:
        # The layer raises RuntimeError for a channel that was dropped meanwhile.
        with suppress(*_redis_faults(), RuntimeError):
            if channel := self._channel:
                await _layer().group_add(group, channel)
                if channel == self._channel and group not in self._subscribed:
                    self._subscribed.add(group)
                    await self._greet(group)

    async def _greet(self, group: str) -> None:
        """The group is this process's own until another answers."""
        if group in self._subscribed:
            self._own.setdefault(group, [])
            if not await self.send(group, [], greets=True):
                # The next probe tries again.
                self._subscribed.discard(group)
                self._own.pop(group, None)

    def _note_connection(self, connected: bool) -> None:
        if connected and self.is_connected is False:
            self._alone_from = time.monotonic() + ALONE_AFTER_SECONDS
            logger.info("Redis is back")
        elif not connected and self.is_connected is not False:
            logger.warning("Redis does not answer: other processes' moves arrive late")
        self.is_connected = connected


relay = Relay()
