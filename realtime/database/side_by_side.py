"""On PostgreSQL a call mostly waits for round trips, so several run at once."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from realtime.database.faults import reporting_faults

T = TypeVar("T")

# Each keeps one of the pool's connections.
THREADS = 6


class SideBySide:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="database")

    async def run(self, call: Callable[[], T], *, shares_commit: bool) -> T:
        return await asyncio.wrap_future(self._threads.submit(reporting_faults, call))
