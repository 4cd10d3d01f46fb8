"""A table that plays on in the background, through whatever happens to its servers."""

import threading
import time
from contextlib import suppress

from websockets.exceptions import WebSocketException

from games.models import LoggedMove
from tests.support.servers import eventually
from tests.support.sockets import Socket
from tests.support.tables import seated, session_key


class BusyTable(threading.Thread):
    """Seat N starts on server N. Like a browser, it reconnects and sends its last click again."""

    def __init__(self, users, servers):
        super().__init__(daemon=True)
        self.table, self.servers = seated(users), servers
        self.keys = [session_key(user) for user in users]
        self.sockets = [None] * len(users)
        self.seen, self.failure, self.stopping = [], None, False
        self.start()

    def plays_on(self, moves=4):
        enough = len(self.seen) + moves
        eventually(lambda: self.failure or len(self.seen) >= enough, seconds=60)
        assert self.failure is None

    def stop(self):
        self.stopping = True
        self.join(60)
        for socket in filter(None, self.sockets):
            socket.close()

    def logged(self):
        moves = LoggedMove.objects.filter(deal__session__table=self.table)
        return list(moves.values_list("seat", "move", "mover"))

    def run(self):
        try:
            while not self.stopping:
                self._step()
                time.sleep(0.1)
        except Exception as error:
            self.failure = error

    def _step(self):
        self._insist(lambda: None)
        seq = max(socket.seq for socket in self.sockets)
        offers = [(seat, s.moves[0]) for seat, s in enumerate(self.sockets) if s.moves]
        clicks = [(seat, "move", move) for seat, move in offers]
        clicks = clicks or [(seat, "ready", "") for seat in range(3)]

        def click_and_wait():
            for seat, intent, move in clicks:
                self.sockets[seat].click(intent, move=move, seq=seq)
            for socket in self.sockets:
                socket.until(lambda socket=socket: socket.seq > seq, seconds=3)

        self._insist(click_and_wait)
        self.seen += [(seat, move, "person") for seat, move in offers]

    def _insist(self, action):
        deadline = time.monotonic() + 50
        while time.monotonic() < deadline:
            with suppress(AssertionError, OSError, WebSocketException):
                self._reconnect()
                return action()
            time.sleep(0.2)
        raise AssertionError("the table never resumed")

    def _reconnect(self):
        alive = [server for server in self.servers if server.process.poll() is None]
        for seat, socket in enumerate(self.sockets):
            if socket is None or socket.connection.close_code is not None or socket.seq < 0:
                path = f"/ws/table/{self.table.code}/"
                self.sockets[seat] = new = Socket(
                    alive[seat % len(alive)], path, key=self.keys[seat]
                )
                new.until(lambda new=new: new.seq >= 0, seconds=3)
