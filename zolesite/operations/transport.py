"""What a socket writes through. Left to itself, Twisted would keep all that is never read."""

from typing import Any

# Past this, the client is dropped.
UNSENT_LIMIT = 512 * 1024


class BoundedTransport:
    """Stands between daphne and a connection, with a bound on what waits for the client.

    While nothing waits, it writes at once. Twisted would first ask the system whether it may,
    which is a tenth of a move's cost.
    """

    def __init__(self, transport: Any) -> None:
        self._transport, self._unsent = transport, 0
        # The request that opened the socket is still registered.
        transport.unregisterProducer()
        transport.registerProducer(self, streaming=False)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if self._unsent > UNSENT_LIMIT:
            self._transport.abortConnection()
            return
        if not self._unsent and self._transport.connected:
            # It answers a broken connection with an exception object, which `write` meets again.
            sent = self._transport.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data
        if data:
            self._unsent += len(data)
            self._transport.write(data)

    def loseConnection(self) -> None:  # noqa: N802
        # Twisted closes no connection that has a producer.
        self._transport.unregisterProducer()
        self._transport.loseConnection()

    def resumeProducing(self) -> None:  # noqa: N802
        """Twisted has sent all that waited."""
        self._unsent = 0

    def stopProducing(self) -> None:  # noqa: N802
        """The connection has ended, which daphne hears of too."""
