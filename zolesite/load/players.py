"""Simulated people. Like browsers, they know only what their sockets are sent."""

import asyncio
import json
import random
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from websockets import ConnectionClosed, Origin
from websockets.asyncio.client import connect

from realtime import release

ANSWER_WITHIN_SECONDS = 30
# Most hands are passed, and most deals are played as lielais.
BID_WEIGHTS = {"bid pass": 30, "bid pick": 18}

_SEQ = re.compile(rb'data-seq="(\d+)"')
_MOVES = re.compile(rb'data-move="((?:bid|bury|play) \w+)"')


@dataclass
class Observations:
    """What the players have seen since the measuring began."""

    latencies: list[float] = field(default_factory=list)
    frames: int = 0
    frame_bytes: int = 0
    errors: Counter[str] = field(default_factory=Counter)

    def begin(self) -> None:
        """Forget the warm-up, but not its errors."""
        self.latencies, self.frames, self.frame_bytes = [], 0, 0


class Socket:
    """One open page."""

    def __init__(self, seen: Observations, on_change: Callable[[], None] = lambda: None) -> None:
        self.seq = -1
        self.moves: list[str] = []
        self.is_asked_to_go_on = False
        self.heard_at = 0.0
        self._seen, self._on_change = seen, on_change
        self._may_close = False

    async def open(self, port: int, path: str, login: str) -> None:
        self._connection = await connect(
            f"ws://127.0.0.1:{port}{path}?release={release.stamp()}",
            origin=Origin(f"http://127.0.0.1:{port}"),
            additional_headers={"Cookie": f"sessionid={login}"},
            open_timeout=ANSWER_WITHIN_SECONDS,
            ping_interval=None,
            proxy=None,
        )
        self._reader = asyncio.create_task(self._read())

    async def click(self, intent: str, move: str = "") -> None:
        self._may_close = intent == "leave"
        entropy = random.randbytes(16).hex()
        fields = {"intent": intent, "seq": self.seq, "move": move, "entropy": entropy}
        await self._connection.send(json.dumps({"type": "click", **fields}))

    async def close(self) -> None:
        self._may_close = True
        await self._connection.close()

    async def _read(self) -> None:
        with suppress(ConnectionClosed):
            while True:
                self._take(await self._connection.recv(decode=False))
        if not self._may_close:
            self._seen.errors["a socket closed"] += 1

    def _take(self, frame: bytes) -> None:
        if b'class="toast' in frame:
            self._seen.errors["a click was refused"] += 1
        if (found := _SEQ.search(frame)) and int(found[1]) > self.seq:
            self.seq, self.heard_at = int(found[1]), time.perf_counter()
            self.moves = [move.decode() for move in _MOVES.findall(frame)]
            self.is_asked_to_go_on = b'data-intent="ready"' in frame or b"data-greets" in frame
            self._seen.frames += 1
            self._seen.frame_bytes += len(frame)
            self._on_change()


class SimulatedTable:
    """The people at one table, each of whom makes a move that their page offers."""

    def __init__(
        self, ports: Iterator[int], code: str, logins: list[str], seen: Observations
    ) -> None:
        self._path, self._logins = f"/ws/table/{code}/", [(next(ports), login) for login in logins]
        self._seen, self._changed = seen, asyncio.Event()
        self.sockets = [Socket(seen, self._changed.set) for _ in logins]

    async def sit_down(self) -> None:
        for socket, (port, login) in zip(self.sockets, self._logins, strict=True):
            await socket.open(port, self._path, login)
        await self._all_past(-1)

    async def play(self, think: float) -> None:
        # So that the tables are out of step from the start.
        await asyncio.sleep(random.uniform(0, think))
        while True:
            await self.step()
            await asyncio.sleep(think * random.uniform(0.5, 1.5))

    async def step(self) -> None:
        """One move, or everyone's click on to the next deal."""
        while not any(socket.moves or socket.is_asked_to_go_on for socket in self.sockets):
            # It is a computer player's turn.
            await self._all_past(self.sockets[0].seq)
        mover = max(self.sockets, key=lambda socket: len(socket.moves))
        seq, moves, sent_at = mover.seq, mover.moves, time.perf_counter()
        if moves:
            weights = [BID_WEIGHTS.get(move, 1) for move in moves]
            await mover.click("move", random.choices(moves, weights)[0])
        else:
            for socket in self.sockets:
                await socket.click("ready")
        await self._all_past(seq)
        if moves:
            self._seen.latencies.append(max(seat.heard_at for seat in self.sockets) - sent_at)

    async def _all_past(self, seq: int) -> None:
        async with asyncio.timeout(ANSWER_WITHIN_SECONDS):
            while any(socket.seq <= seq for socket in self.sockets):
                self._changed.clear()
                await self._changed.wait()
