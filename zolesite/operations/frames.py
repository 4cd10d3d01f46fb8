"""Writes a socket's frames, with less work than Twisted's way and a bound on what waits."""

import struct
from typing import Any

# Twisted would keep all that a client does not read. Past this, the client is dropped.
UNSENT_LIMIT = 512 * 1024
_TEXT = 0x81


def send_text(protocol: Any, text: str) -> None:
    """On an open socket. Twisted would first ask the system whether it may write, then write."""
    line, frame = protocol.transport, _frame(text.encode())
    unsent = len(line.dataBuffer) - line.offset + line._tempDataLen
    if unsent > UNSENT_LIMIT:
        line.abortConnection()
        return
    # It answers a broken connection with an exception object, which `write` then meets again.
    sent = 0 if unsent else line.writeSomeData(frame)
    if rest := frame[sent if isinstance(sent, int) else 0 :]:
        line.write(rest)


def _frame(payload: bytes) -> bytes:
    """As RFC 6455 has a server's, in section 5.2."""
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", _TEXT, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", _TEXT, 126, size) + payload
    return struct.pack("!BBQ", _TEXT, 127, size) + payload
