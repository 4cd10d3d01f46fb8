"""The base of every socket: it checks who connects, guards what they send and cleans up."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, ClassVar, Self
from weakref import WeakValueDictionary

import msgspec
from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest
from django.utils import translation
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.language_cookie import chosen_language
from accounts.sessions import SessionStore
from realtime import broadcast, release
from realtime.broadcast import groups
from realtime.database import DATABASE_FAULTS, in_database
from realtime.origin import is_own_origin
from realtime.regions import Redirect, Region, Screen, Toast
from realtime.throttle import Throttle
from realtime.viewers import Viewer, live_logins, load_viewers

logger = logging.getLogger(__name__)

MESSAGE_LIMIT = 4096
SOCKETS_PER_USER = 20
PING, PONG = '{"type":"ping"}', "<!--pong-->"

# The browser reloads its page on the first, stays away on the second, and retries on the third.
CLOSE_RELOAD = 4001
CLOSE_FOR_GOOD = 4002
CLOSE_RETRY = 4003

MALFORMED = _("The server did not understand that message.")
TOO_LARGE = _("That message is too large: the limit is 4 KB.")
TOO_FREQUENT = _("Too many messages at once. Wait a moment.")
UNAVAILABLE = _("The server could not save that. Try again in a moment.")


class NoSuchSocket(AsyncWebsocketConsumer):
    """Refuses an unknown address, for which the router would log a traceback."""

    async def connect(self) -> None:
        await self.close()


class SiteConsumer(AsyncWebsocketConsumer):
    """On its own it only keeps a person online. Subclasses show something in `start`."""

    # A msgspec type for what the page may send; None for a page that sends nothing.
    messages: ClassVar[Any] = None

    _open: ClassVar[set["SiteConsumer"]] = set()
    _open_by_user: ClassVar[Counter[int]] = Counter()

    # Shared by an account's sockets, so that more tabs buy no more messages.
    _throttles: ClassVar[WeakValueDictionary[int, Throttle]] = WeakValueDictionary()

    viewer: Viewer

    @classmethod
    def open_sockets(cls) -> list[Self]:
        """This process's sockets of this kind."""
        return [consumer for consumer in cls._open if isinstance(consumer, cls)]

    @property
    def is_open(self) -> bool:
        return self in self._open

    async def start(self) -> None:
        """Join groups, then load and show: in that order, no change slips between the two."""

    async def handle(self, message: Any) -> None:
        """Act on one well-formed message."""

    async def viewer_changed(self) -> None:
        """React to a ban, a mute or a change in whom the viewer ignores."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        self._joined: list[str] = []
        # Broadcasts and periodic checks reach a consumer from other tasks.
        self._busy = asyncio.Lock()
        try:
            with suppress(StopConsumer):
                while True:
                    await self.dispatch(await receive())
        finally:
            # Not in disconnect(), which an exception skips.
            self.clean_up()

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The inherited one hops to a thread on every message, to close database connections.
        async with self._busy:
            if self.is_open or message["type"] in ("websocket.connect", "websocket.disconnect"):
                try:
                    await getattr(self, get_handler_name(message))(message)
                except Disconnected:
                    # The browser has begun to close the socket, and daphne will say so next.
                    self._forget()
                except DATABASE_FAULTS:
                    # It may have missed something, and a new socket starts from the database.
                    await self.close(CLOSE_RETRY)

    async def connect(self) -> None:
        if not is_own_origin(self.scope):
            await self.close()
            return
        cookies = self.scope["cookies"]
        self.session_key: str = cookies.get(settings.SESSION_COOKIE_NAME, "")
        self.screen = Screen(chosen_language(cookies))
        viewer = await in_database(self._authenticate)
        # Accepted first, since a refused handshake looks to a browser like a network fault.
        await self.accept()
        if self.scope["query_string"] != f"release={release.stamp()}".encode():
            # A page of any release follows this to its own address.
            await self.show(Redirect(""))
            await self.close(CLOSE_FOR_GOOD)
        elif viewer is None:
            await self.close(CLOSE_RELOAD)
        elif self._open_by_user[viewer.user_id] >= SOCKETS_PER_USER:
            await self.refuse(_("Too many tabs are open. Close some and reload this page."))
            await self.close(CLOSE_FOR_GOOD)
        else:
            self.viewer = viewer
            self._throttle = self._throttles.setdefault(viewer.user_id, Throttle())
            self._open.add(self)
            self._open_by_user[viewer.user_id] += 1
            await self.join(broadcast.user_group(viewer.user_id))
            await self.start()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        data = bytes_data or (text_data or "").encode(errors="replace")
        if not self._throttle.allows(time.monotonic()):
            if self._throttle.is_flooded:
                await self.close(CLOSE_RETRY)
            elif self._throttle.refused_in_a_row == 1:
                await self.refuse(TOO_FREQUENT)
        elif len(data) > MESSAGE_LIMIT:
            await self.refuse(TOO_LARGE)
        elif text_data == PING:
            await self.send(PONG)
        else:
            await self._decode_and_handle(data)

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        self._forget()
        await super().close(code, reason)

    async def join(self, group: str) -> None:
        if self.is_open:
            self._joined.append(group)
            groups.add(group, self)

    async def update(self, regions: Mapping[str, Region], extra_html: str = "") -> None:
        """Send, in one frame, those of the named regions that the browser does not have."""
        if html := self.screen.changes(regions) + extra_html:
            await self.send(html)

    async def show(self, *regions: Region) -> None:
        """Send regions whether or not the browser has them."""
        await self.send("".join(region.html(self.screen.language) for region in regions))

    async def refuse(self, text: str | Promise, about: str = "") -> None:
        with translation.override(self.screen.language):
            toast = Toast(str(text), about)
        await self.show(toast)

    async def page_redirected(self, message: dict[str, Any]) -> None:
        await self.show(Redirect(message["url"]))

    async def account_changed(self, message: dict[str, Any]) -> None:
        # The periodic check brings what it has read, which holds unless newer word has come since.
        is_read = message.get("was") is self.viewer
        viewer = message["now"] if is_read else await in_database(self._reread_viewer)
        if viewer is None or viewer.password_hash != self.viewer.password_hash:
            await self.close(CLOSE_RELOAD)
        elif viewer != self.viewer:
            self.viewer = viewer
            await self.viewer_changed()

    def clean_up(self) -> None:
        self._forget()
        for group in self._joined:
            groups.discard(group, self)

    async def _decode_and_handle(self, data: bytes) -> None:
        try:
            message = msgspec.json.decode(data, type=self.messages)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            message = None
        if message is None:
            await self.refuse(MALFORMED)
            return
        try:
            await self.handle(message)
        except DATABASE_FAULTS as error:
            logger.warning("A message could not be saved: %r", error)
            await self.refuse(UNAVAILABLE)

    def _authenticate(self) -> Viewer | None:
        request = HttpRequest()
        request.session = SessionStore(self.session_key)
        user = auth.get_user(request)
        return load_viewers([user.pk]).get(user.pk) if user.is_authenticated else None

    def _reread_viewer(self) -> Viewer | None:
        if not live_logins([self.session_key]):
            return None
        return load_viewers([self.viewer.user_id]).get(self.viewer.user_id)

    def _forget(self) -> None:
        if self.is_open:
            self._open.remove(self)
            self._open_by_user[self.viewer.user_id] -= 1
            if not self._open_by_user[self.viewer.user_id]:
                del self._open_by_user[self.viewer.user_id]
