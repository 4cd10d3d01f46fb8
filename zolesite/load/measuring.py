"""Drives a running site and watches its processes."""

import asyncio
import gc
import random
import time
from collections.abc import Awaitable
from dataclasses import dataclass
from http.client import HTTPException
from itertools import cycle, repeat

import psutil
from websockets import WebSocketException

from zolesite.load.cast import Cast, Party
from zolesite.load.lobby import Crowd
from zolesite.load.players import Observations, SimulatedTable
from zolesite.load.processes import Process

WARMING_AT_ONCE = 8
STEPS_IN_A_DEAL = 29
MEMORY_SAMPLES = 10


@dataclass(frozen=True)
class Measurement:
    seconds: float
    latencies: list[float]
    cpu_seconds: float
    mean_frame_bytes: int
    sockets: int
    bytes_when_idle: int
    # At the start and after each tenth of the run.
    bytes_in_use: list[int]
    lobby_tables_filled: int
    errors: dict[str, int]


async def measure(
    servers: list[Process],
    cast: Cast,
    seconds: float,
    think: float,
    scatter: bool = False,
    spread: int = STEPS_IN_A_DEAL,
) -> Measurement:
    """Each table first plays up to `spread` steps, so that all phases of a deal are in the run."""
    processes, seen = [psutil.Process(server.process.pid) for server in servers], Observations()
    ports = cycle(server.port for server in servers)

    def routed(party: Party, seen_by: Observations) -> SimulatedTable:
        """To one process, as deploy/nginx.conf does, or each socket to the next."""
        own = ports if scatter else repeat(next(ports))
        return SimulatedTable(own, party.code, party.logins, seen_by)

    aside = Observations(errors=seen.errors)
    tables = [routed(party, seen) for party in cast.tables]
    strong = [routed(party, aside) for party in cast.strong_tables]
    crowd, turns = Crowd(servers[0].port, cast.lobby, aside), asyncio.Semaphore(WARMING_AT_ONCE)

    async def noting_errors(work: Awaitable[None]) -> None:
        try:
            await work
        except (OSError, HTTPException, WebSocketException) as error:
            seen.errors[type(error).__name__] += 1

    async def warm_up(table: SimulatedTable, steps: int) -> None:
        async with turns:
            await table.sit_down()
            for _ in range(steps):
                await table.step()

    # One whole deal loads the templates, which are not the sockets' memory.
    await warm_up(tables[0], spread)
    bytes_when_idle = _bytes_in_use(processes)
    await asyncio.gather(
        *(warm_up(table, random.randint(1, spread)) for table in tables[1:]),
        *(warm_up(table, 1) for table in strong),
        crowd.gather(),
    )
    # This process's own pauses would count as the server's.
    gc.disable()
    work = [*(table.play(think) for table in tables + strong), crowd.fill_and_empty_tables()]
    tasks = [asyncio.create_task(noting_errors(job)) for job in work]
    await asyncio.sleep(think)

    seen.begin()
    memory, cpu, start = [_bytes_in_use(processes)], _cpu_seconds(processes), time.monotonic()
    for _ in range(MEMORY_SAMPLES):
        await asyncio.sleep(seconds / MEMORY_SAMPLES)
        memory.append(_bytes_in_use(processes))
    measurement = Measurement(
        seconds=time.monotonic() - start,
        latencies=sorted(seen.latencies),
        cpu_seconds=_cpu_seconds(processes) - cpu,
        mean_frame_bytes=seen.frame_bytes // max(seen.frames, 1),
        sockets=sum(len(table.sockets) for table in tables + strong) + len(crowd.sockets),
        bytes_when_idle=bytes_when_idle,
        bytes_in_use=memory,
        lobby_tables_filled=crowd.tables_filled,
        errors=dict(seen.errors),
    )
    for task in tasks:
        task.cancel()
    gc.enable()
    return measurement


def _cpu_seconds(processes: list[psutil.Process]) -> float:
    return sum(times.user + times.system for times in map(psutil.Process.cpu_times, processes))


def _bytes_in_use(processes: list[psutil.Process]) -> int:
    return sum(process.memory_info().rss for process in processes)
