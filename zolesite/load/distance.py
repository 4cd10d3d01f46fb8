"""A relay on loopback that makes the database seem to be on another machine."""

import socket
import sys
import threading
import time
from contextlib import suppress

CHUNK = 65_536


def _carry(source: socket.socket, target: socket.socket, delay: float) -> None:
    target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with suppress(OSError):
        while data := source.recv(CHUNK):
            if delay:
                time.sleep(delay)
            target.sendall(data)
        target.shutdown(socket.SHUT_WR)


def serve(port: int, database_port: int, delay: float) -> None:
    """Threads, as an event loop's timers are no finer than a millisecond."""
    with socket.create_server(("127.0.0.1", port)) as listener:
        while True:
            client, _ = listener.accept()
            database = socket.create_connection(("127.0.0.1", database_port))
            for way in ((client, database, delay), (database, client, 0)):
                threading.Thread(target=_carry, args=way, daemon=True).start()


if __name__ == "__main__":
    serve(int(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3]) / 1000)
