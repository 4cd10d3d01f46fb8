"""People in the lobby, three of whom at a time fill a table and leave it again."""

import asyncio
import itertools
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException

from games.flow.options import Options
from zolesite.load.players import ANSWER_WITHIN_SECONDS, Observations, SimulatedTable, Socket

# With six changes to a table, the lists change a few times a second.
SECONDS_PER_CHANGE = 0.25
# Slow enough for a small crowd to stay within the limit on opening tables.
SECONDS_PER_VISIT = 25
# Django wants only that the cookie and the header agree.
CSRF_TOKEN = "a" * 32


class Crowd:
    def __init__(self, port: int, logins: list[str], seen: Observations) -> None:
        self._port, self._logins, self._seen = port, logins, seen
        self.sockets = [Socket(seen) for _ in logins]
        self.tables_filled = 0

    async def gather(self) -> None:
        for socket, login in zip(self.sockets, self._logins, strict=True):
            await socket.open(self._port, "/ws/lobby/", login)

    async def fill_and_empty_tables(self) -> None:
        parties = list(zip(*[iter(self._logins)] * Options.seats, strict=False))
        for party in itertools.cycle(parties):
            await self._visit(list(party))
            self.tables_filled += 1
            await asyncio.sleep(SECONDS_PER_VISIT / len(parties))

    async def _visit(self, logins: list[str]) -> None:
        host, *others = logins
        code = await self._post("/lobby/new/", host)
        for login in others:
            await self._post(f"/lobby/join/{code}/", login)
        # Its frames are no part of the figures, but its errors are.
        table = SimulatedTable(
            itertools.repeat(self._port), code, logins, Observations(errors=self._seen.errors)
        )
        await table.sit_down()
        for socket in table.sockets:
            await socket.click("leave")
            await asyncio.sleep(SECONDS_PER_CHANGE)
            await socket.close()

    async def _post(self, path: str, login: str) -> str:
        """The code of the table to which the site sends this person."""

        def post() -> str:
            connection = HTTPConnection("127.0.0.1", self._port, timeout=ANSWER_WITHIN_SECONDS)
            cookie = f"sessionid={login}; csrftoken={CSRF_TOKEN}"
            connection.request("POST", path, headers={"Cookie": cookie, "X-CSRFToken": CSRF_TOKEN})
            response = connection.getresponse()
            connection.close()
            target = response.getheader("Location", "")
            if response.status != HTTPStatus.FOUND or "lobby" in target:
                raise HTTPException(f"{path} gave no seat")
            return target.strip("/").rpartition("/")[2]

        await asyncio.sleep(SECONDS_PER_CHANGE)
        return await asyncio.to_thread(post)
