"""Long work, written so that no table waits for it."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterable
from typing import TypeVar

from django.db import connection, transaction

Item = TypeVar("Item")

STEP_SECONDS = 0.02


def in_short_steps(items: Iterable[Item], write: Callable[[Item], object]) -> None:
    """Write each item whole, as many in one transaction as fit in a step.

    A kill keeps the earlier steps, so the caller must be able to work out what is left.
    """
    waiting = deque(items)
    while waiting:
        with transaction.atomic():
            deadline = time.monotonic() + STEP_SECONDS
            write(waiting.popleft())
            while waiting and time.monotonic() < deadline:
                write(waiting.popleft())
        # SQLite has no queue for its one write lock. Waiters poll, and need a gap to find it free.
        if waiting and connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(STEP_SECONDS * 1.5)


async def on_own_thread(work: Callable[[], None]) -> None:
    """For a background job, whose work would hold up every table on the sockets' threads."""

    def run() -> None:
        try:
            work()
        finally:
            connection.close()

    await asyncio.to_thread(run)


def release_connection() -> None:
    """Before a long wait, as for the computer players. Other pages need it meanwhile."""
    if not connection.in_atomic_block:
        connection.close()


def batches(items: Iterable[Item], size: int) -> list[list[Item]]:
    whole = list(items)
    return [whole[start : start + size] for start in range(0, len(whole), size)]
