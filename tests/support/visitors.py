"""Someone who uses a running site over HTTP, with no browser and no access to its database."""

import re

import requests

from tests.support.sockets import Socket


class Visitor(requests.Session):
    def __init__(self, url):
        super().__init__()
        self.url, self.trust_env = url, False

    def open(self, path, **options):
        return self.get(self.url + path, timeout=20, **options)

    def submit(self, page, action=None, follow=True, headers=None, **fields):
        """Send a form of `page`, to the page itself unless it has another action."""
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.open(page).text)[1]
        return self.post(
            self.url + (action or page),
            {"csrfmiddlewaretoken": token, **fields},
            headers={"Origin": self.url, **(headers or {})},
            allow_redirects=follow,
            timeout=20,
        )

    def play_a_deal_as_guest(self):
        """Returns the table's socket, at the deal's result."""
        code = self.submit("/", "/play/").url.rstrip("/").rpartition("/")[2]
        socket = Socket(self, f"/ws/table/{code}/", key=self.cookies["sessionid"])
        socket.until(lambda: socket.seq >= 0)
        while not socket.cards("last-trick") or not socket.text("result"):
            seq = socket.seq
            if "bid pick" in socket.moves:
                socket.move("bid pick")
            elif socket.moves:
                socket.move(socket.moves[0])
            elif "data-greets" in socket.html("panel-actions") or socket.text("result"):
                socket.click("ready")
            socket.until(lambda seq=seq: socket.seq > seq)
        return socket
