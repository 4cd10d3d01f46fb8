"""A browser's socket without the browser: it keeps the regions that it is sent."""

import html
import json
import re
import time
from html.parser import HTMLParser

from websockets.sync.client import connect

from games import tables
from realtime import release
from tests.support.tables import (
    session_key,
)

WAIT_SECONDS = 20


class _TopLevel(HTMLParser):
    """Splits a frame into its outermost elements, as the page does."""

    def __init__(self, frame):
        super().__init__()
        self.depth, self.starts = 0, []
        self.line_starts = [0, *(match.end() for match in re.finditer("\n", frame))]
        self.feed(frame)
        ends = [start for _, start in self.starts[1:]] + [len(frame)]
        self.elements = [(a, frame[s:e]) for (a, s), e in zip(self.starts, ends, strict=False)]

    def handle_starttag(self, tag, attrs):
        if self.depth == 0:
            line, column = self.getpos()
            self.starts.append((dict(attrs), self.line_starts[line - 1] + column))
        self.depth += tag not in ("input", "br", "hr", "img")

    def handle_endtag(self, tag):
        self.depth -= 1


class Socket:
    def __init__(self, server, path, user=None, *, key=None, language="lv", origin="", stamp=""):
        self.key = key or (session_key(user) if user else "")
        self._connection = connect(
            server.url.replace("http", "ws") + f"{path}?release={stamp or release.stamp()}",
            origin=server.url if origin == "" else origin,
            additional_headers={"Cookie": f"sessionid={self.key}; django_language={language}"},
            proxy=None,
            max_queue=None,
            close_timeout=1,
        )
        self.connection = self._connection.__enter__()
        self.frames, self.regions = [], {}

    def close(self):
        self.connection.close()

    def until(self, check, seconds=WAIT_SECONDS):
        """Take frames in until `check()` holds."""
        deadline = time.monotonic() + seconds
        while not (result := check()):
            try:
                self._take(self.connection.recv(max(0, deadline - time.monotonic())))
            except TimeoutError:
                shown = {name: self.text(name) for name in self.regions}
                raise AssertionError(f"it never came; the page shows {shown}") from None
        return result

    def sees(self, region, text):
        self.until(lambda: text in self.text(region))

    def settle(self):
        """Take in all that the server sent before now."""
        self.frames.append("")
        self.connection.send('{"type":"ping"}')
        self.until(lambda: self.frames[-1] == "<!--pong-->")

    def text(self, region):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.html(region))).split())

    def html(self, region):
        return self.regions.get(region, "")

    def cards(self, region):
        return re.findall(r'data-card="(..)"', self.html(region))

    @property
    def seq(self):
        found = re.search(r'data-seq="(\d+)"', self.html("turn-clock"))
        return int(found[1]) if found else -1

    @property
    def moves(self):
        """The moves that the page offers."""
        return re.findall(r'data-move="([^"]+)"', self.html("prompt") + self.html("hand"))

    def click(self, intent, **fields):
        self.send({"type": "click", "intent": intent, "seq": self.seq, **fields})

    def move(self, move):
        self.click("move", move=str(move))

    def say(self, text):
        self.send({"type": "chat", "text": text})

    def send(self, message):
        self.regions.pop("socket-notice", None)
        self.connection.send(message if isinstance(message, str | bytes) else json.dumps(message))

    def _take(self, frame):
        self.frames.append(frame)
        for attributes, element in _TopLevel(frame).elements:
            adds = attributes.get("data-swap") == "append"
            self.regions[attributes["id"]] = (self.html(attributes["id"]) if adds else "") + element


def play_through(sockets, moves):
    """Make each move from its seat's socket, and wait until every socket has seen it."""
    for seat, move in moves:
        seq = sockets[seat].seq
        sockets[seat].move(move)
        for socket in sockets:
            socket.until(lambda socket=socket, seq=seq: socket.seq > seq)


def play_out(table, sockets, rng):
    while (state := tables.load(table.pk)).turn is not None:
        play_through(sockets, [(state.turn, rng.choice(state.deal.legal_moves()))])
