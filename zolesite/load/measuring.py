"""Drives a running server and watches its process."""

import asyncio
import gc
import random
import time
from collections.abc import Awaitable
from dataclasses import dataclass
from http.client import HTTPException

import psutil
from websockets import WebSocketException

from zolesite.load.cast import Cast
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
    server: Process, cast: Cast, seconds: float, think: float, spread: int = STEPS_IN_A_DEAL
) -> Measurement:
    """Each table first plays up to `spread` steps, so that all phases of a deal are in the run."""
    port, process, seen = server.port, psutil.Process(server.process.pid), Observations()
    aside = Observations(errors=seen.errors)
    tables = [SimulatedTable(port, party.code, party.logins, seen) for party in cast.tables]
    strong = [SimulatedTable(port, party.code, party.logins, aside) for party in cast.strong_tables]
    crowd, turns = Crowd(port, cast.lobby, aside), asyncio.Semaphore(WARMING_AT_ONCE)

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
    bytes_when_idle = process.memory_info().rss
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
    memory, cpu, start = [process.memory_info().rss], _cpu_seconds(process), time.monotonic()
    for _ in range(MEMORY_SAMPLES):
        await asyncio.sleep(seconds / MEMORY_SAMPLES)
        memory.append(process.memory_info().rss)
    measurement = Measurement(
        seconds=time.monotonic() - start,
        latencies=sorted(seen.latencies),
        cpu_seconds=_cpu_seconds(process) - cpu,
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


def _cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system
