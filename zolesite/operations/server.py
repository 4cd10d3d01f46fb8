"""daphne, and the process around it, set up for thousands of sockets."""

import gc
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from zolesite.operations.transport import BoundedTransport

# Far above the 4 KB that a consumer accepts, so that an oversized message still gets an answer.
FRAME_LIMIT = 64 * 1024
# A peer that has vanished is dropped within twice this.
PING_SECONDS = 10
# Room for everyone to reconnect at once after a restart. Twisted's own is 50.
BACKLOG = 1024
OPEN_FILES = 65_536
# Python's 700 would walk every socket's objects every few seconds, with all tables waiting.
COLLECT_AFTER_OBJECTS = 20_000


def run(load: Callable[[], Any], address: str, port: int, on_ready: Callable[[], None]) -> None:
    """Serve until SIGTERM or Ctrl+C. `load` gives the application, once the reactor exists."""
    # Importing daphne's server installs Twisted's reactor, which no other command wants.
    from daphne.endpoints import build_endpoint_description_strings
    from daphne.server import Server

    class BoundedServer(Server):  # type: ignore[misc]
        async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
            if message["type"] == "websocket.accept" and protocol.state != protocol.STATE_CLOSED:
                protocol.transport = BoundedTransport(protocol.transport)
            await super().handle_reply(protocol, message)

    (endpoint,) = build_endpoint_description_strings(host=address, port=port)
    server = BoundedServer(
        load(),
        endpoints=[f"{endpoint}:backlog={BACKLOG}"],
        ready_callable=on_ready,
        ping_interval=PING_SECONDS,
        ping_timeout=PING_SECONDS,
        websocket_max_message_size=FRAME_LIMIT,
        websocket_max_frame_size=FRAME_LIMIT,
    )
    allow_many_sockets()
    # What is loaded by now stays for good, so the collector need not look at it again.
    gc.collect()
    gc.freeze()
    gc.set_threshold(COLLECT_AFTER_OBJECTS)
    server.run()


def allow_many_sockets() -> None:
    """The usual soft limit of 1,024 open files would be full at 300 tables."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
