"""Bounds what waits for a socket's client. Twisted would keep all that is never read."""

from typing import Any

LIMIT = 512 * 1024


class Unread:
    """A push producer, which Twisted pauses on a full buffer and resumes on an empty one."""

    def __init__(self, transport: Any) -> None:
        self._is_paused, self._size = False, 0
        # The request that opened the socket is still registered.
        transport.unregisterProducer()
        transport.registerProducer(self, True)

    @property
    def is_too_much(self) -> bool:
        return self._size > LIMIT

    def count(self, text: str) -> None:
        """Call it after each write."""
        if self._is_paused:
            self._size += len(text.encode())

    def pauseProducing(self) -> None:  # noqa: N802
        self._is_paused = True

    def resumeProducing(self) -> None:  # noqa: N802
        self._is_paused, self._size = False, 0

    def stopProducing(self) -> None:  # noqa: N802
        """The connection has ended, which daphne hears of too."""
