"""Starts a large online round beside busy tables, on a real server, and times a large one's pages.

python -m benchmarks.tournament [--entrants 400] [--tables 100] [--rounds 7]
"""

import argparse
import asyncio
import gc
import itertools
import random
import re
import statistics
import sys
import time
from collections.abc import Callable
from datetime import timedelta
from typing import TYPE_CHECKING

import psutil
from websockets import Origin
from websockets.asyncio.client import connect

from benchmarks.throwaway import throwaway_site
from realtime import release
from zolesite.load.cast import Party
from zolesite.load.players import Observations, SimulatedTable, Socket
from zolesite.load.processes import Process, free_port

if TYPE_CHECKING:
    from tournaments.models import Tournament

SEATED_WITHIN_SECONDS, MOVE_MS, PAGE_MS = 3, 150, 100
THINK_SECONDS = 2
PAGE_LOADS = 15
GIVE_UP_SECONDS = 120
_CALL = re.compile(r'data-redirect="/table/(\w+)/"')


def entered(count: int) -> tuple["Tournament", list[str]]:
    """One that starts tomorrow, and its entrants' logins."""
    from django.utils import timezone

    from tournaments.models import Entrant, Tournament
    from tournaments.online import entries
    from zolesite.load import populate

    start = timezone.now() + timedelta(days=1)
    tournament = entries.announce(Tournament(name="Large", public=True, starts_at=start))
    users = [populate.new_user() for _ in range(count)]
    Entrant.objects.bulk_create(Entrant(tournament=tournament, user=user) for user in users)
    return tournament, [populate.log_in(user) for user in users]


def add_results(tournament: "Tournament", rounds: int) -> None:
    from tournaments import draw
    from tournaments.models import RoundTable
    from tournaments.rules.seating import seat

    rng, everyone = random.Random(1), set(tournament.entrants.values_list("pk", flat=True))
    for _ in range(rounds):
        tables = []
        for players in seat(draw.order(tournament, everyone)):
            points = [rng.randint(-40, 40) for _ in players[1:]]
            tables.append(
                RoundTable(players=players, points=[-sum(points), *points], finished=True)
            )
        draw.begin_round(tournament, tables)
    tournament.change(stage=tournament.Stage.FINISHED, rounds=rounds)


async def get(port: int, path: str, login: str = "") -> float:
    """The milliseconds that the whole page took."""
    started = time.perf_counter()
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    head = f"Host: localhost\r\nCookie: sessionid={login}\r\nConnection: close"
    writer.write(f"GET {path} HTTP/1.1\r\n{head}\r\n\r\n".encode())
    answer = await reader.read()
    writer.close()
    assert answer.startswith(b"HTTP/1.1 200"), answer[:200]
    return 1000 * (time.perf_counter() - started)


class Browser:
    """An entrant's, which waits on the tournament's page and follows the call to a table."""

    def __init__(self, port: int, login: str, seen: Observations) -> None:
        self.port, self.login, self.changed = port, login, asyncio.Event()
        self.table = Socket(seen, self.changed.set)

    async def wait_at(self, code: str) -> None:
        self.page = await connect(
            f"ws://127.0.0.1:{self.port}/ws/tournament/{code}/?release={release.stamp()}",
            origin=Origin(f"http://127.0.0.1:{self.port}"),
            additional_headers={"Cookie": f"sessionid={self.login}"},
            ping_interval=None,
            proxy=None,
        )

    async def follow(self) -> None:
        while not (call := _CALL.search(str(await self.page.recv()))):
            pass
        await self.page.close()
        await get(self.port, f"/table/{call[1]}/", self.login)
        await self.table.open(self.port, f"/ws/table/{call[1]}/", self.login)
        await self._until(lambda: self.table.seq >= 0)
        if self.table.is_asked_to_go_on:
            await self.table.click("ready")
            await self._until(lambda: not self.table.is_asked_to_go_on)

    async def _until(self, check: Callable[[], bool]) -> None:
        while not check():
            self.changed.clear()
            await self.changed.wait()


def start_now(tournament: "Tournament") -> float:
    from django.utils import timezone

    tournament.change(starts_at=(now := timezone.now()), due_at=now)
    return now.timestamp()


def is_seated(tournament: "Tournament") -> bool:
    return set(tournament.tables.values_list("opened", flat=True).distinct()) == {True}


def cpu_seconds(server: Process) -> float:
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


async def time_the_start(
    server: Process, tournament: "Tournament", logins: list[str], parties: list[Party]
) -> bool:
    port, seen, arriving = server.port, Observations(), Observations()
    browsers = [Browser(port, login, arriving) for login in logins]
    others = [
        SimulatedTable(itertools.repeat(port), party.code, party.logins, seen) for party in parties
    ]
    for table in others:
        await table.sit_down()
    for browser in browsers:
        await browser.wait_at(tournament.code)
    await get(port, f"/table/{parties[0].code}/", parties[0].logins[0])
    playing = [asyncio.create_task(table.play(THINK_SECONDS)) for table in others]
    following = asyncio.gather(*(browser.follow() for browser in browsers))
    await asyncio.sleep(3 * THINK_SECONDS)
    seen.begin()
    await asyncio.sleep(2 * THINK_SECONDS)
    before = seen.latencies
    seen.begin()
    cpu_before, start = cpu_seconds(server), await asyncio.to_thread(start_now, tournament)

    def report(moment: str) -> float:
        seconds = time.time() - start
        print(f"{moment:28}{seconds:8.1f}{cpu_seconds(server) - cpu_before:16.1f}")
        return seconds

    print(f"{'from the start until':28}{'s':>8}{'server CPU, s':>16}")
    while not await asyncio.to_thread(is_seated, tournament):
        await asyncio.sleep(0.1)
    seated, while_seating = report(f"all {len(logins)} are seated"), [*seen.latencies]
    await asyncio.wait_for(following, GIVE_UP_SECONDS)
    report("every browser is there")
    for task in playing:
        task.cancel()
    print(f"\n{'other tables, ms':20}{'moves':>8}{'p50':>8}{'p99':>8}{'most':>8}")
    spans = {"before the start": before, "until all are seated": while_seating}
    for name, times in (spans | {"until all are there": seen.latencies}).items():
        figures = "".join(f"{1000 * percentile(times, share):8.0f}" for share in (0.5, 0.99, 1))
        print(f"{name:20}{len(times):8}{figures}")
    # An entrant's click is refused if their table began without them.
    assert not seen.errors + arriving.errors, (seen.errors, arriving.errors)
    return seated < SEATED_WITHIN_SECONDS and 1000 * percentile(seen.latencies, 0.99) < MOVE_MS


async def time_the_pages(server: Process, tournament: "Tournament") -> bool:
    print(f"\n{'median ms':20}{'after a change':>16}{'unchanged':>12}{'CPU of both':>14}")
    port, slowest = server.port, 0.0
    for page in ("", "standings/", "screen/", "standings.csv"):
        path, changed, unchanged = tournament.get_absolute_url() + page, [], []
        cpu_before = cpu_seconds(server)
        for _ in range(PAGE_LOADS):
            await asyncio.to_thread(correct_a_result, tournament)
            changed.append(await get(port, path))
            unchanged.append(await get(port, path))
        cold, warm = statistics.median(changed), statistics.median(unchanged)
        cpu = 1000 * (cpu_seconds(server) - cpu_before) / PAGE_LOADS
        print(f"{page or 'its page':20}{cold:16.0f}{warm:12.0f}{cpu:14.0f}")
        slowest = max(slowest, cold)
    return slowest < PAGE_MS


def correct_a_result(tournament: "Tournament") -> None:
    table = random.choice(tournament.tables.all())
    table.points.reverse()
    table.save()
    tournament.change()


def measure(entrants: int, tables: int, rounds: int) -> bool:
    from django.db import transaction

    from zolesite.load import populate
    from zolesite.operations import startup
    from zolesite.operations.server import allow_many_sockets

    allow_many_sockets()
    startup.migrate()
    with transaction.atomic():
        starting, logins = entered(entrants)
        finished, _ = entered(entrants)
        add_results(finished, rounds)
        parties = [populate.people_at_a_table() for _ in range(tables)]
    port = free_port()
    # This process's own pauses would count as the server's.
    gc.disable()
    with Process([sys.executable, "-m", "zolesite", "serve", f"--port={port}"], port) as server:
        pages_are_quick = asyncio.run(time_the_pages(server, finished))
        print()
        start_is_quick = asyncio.run(time_the_start(server, starting, logins, parties))
        assert "Traceback" not in server.log, server.log
    return pages_are_quick and start_is_quick


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=400)
    parser.add_argument("--tables", type=int, default=100, help="other tables in play")
    parser.add_argument("--rounds", type=int, default=7, help="on the pages that are timed")
    options = parser.parse_args()
    with throwaway_site("zolesite.load.settings"):
        if not measure(options.entrants, options.tables, options.rounds):
            raise SystemExit(
                f"Missed a target: seated within {SEATED_WITHIN_SECONDS} s, "
                f"99% of moves within {MOVE_MS} ms, or pages within {PAGE_MS} ms."
            )


if __name__ == "__main__":
    main()
