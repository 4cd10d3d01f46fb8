"""The loop in each server process. Apps declare their periodic work in a `jobs` module."""

import asyncio
import logging
import math
import sys
import time
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias, TypeVar

from django.core.exceptions import ImproperlyConfigured
from django.utils.module_loading import autodiscover_modules

from realtime.database import DATABASE_FAULTS, in_database

logger = logging.getLogger(__name__)

T = TypeVar("T")
Job: TypeAlias = Callable[[], Awaitable[None]]

PAUSE_AFTER_FAILURE = 1.0
PAUSE_BETWEEN_STEPS = 0.1
# Jobs wake together, on a beat this long, as waking costs more than most of them do.
BEAT = 0.1

# None in a process that serves no sockets, such as a command's.
loop: asyncio.AbstractEventLoop | None = None

_jobs: list[tuple[Job, float]] = []
# The event loop holds tasks only weakly.
_tasks: set[asyncio.Future[Any]] = set()


def every(seconds: float) -> Callable[[Job], Job]:
    """Run a job again `seconds` after each run ends, to the nearest beat, in every process."""

    def register(job: Job) -> Job:
        _jobs.append((job, seconds))
        return job

    return register


async def drain(step: Callable[[], bool]) -> None:
    """Repeat a small piece of database work while it says that more is left, with moves between."""
    while await in_database(step):
        await asyncio.sleep(PAUSE_BETWEEN_STEPS)


def start_with_daphne() -> None:
    """daphne has no lifespan events, and tables must move on before any client connects."""
    autodiscover_modules("jobs")
    if "daphne.server" not in sys.modules:
        raise ImproperlyConfigured(
            "No clock would run under this server: use `zole serve`, or daphne itself"
        )
    # Importing daphne's server has installed it.
    reactor = sys.modules["twisted.internet.reactor"]
    reactor.callLater(0, _start)
    # Before the sockets close, or a last heartbeat would report that their owners had left.
    reactor.addSystemEventTrigger("before", "shutdown", _stop)


def spawn(work: Awaitable[T]) -> asyncio.Future[T]:
    task = asyncio.ensure_future(work)
    _tasks.add(task)
    task.add_done_callback(_finished)
    return task


def _finished(task: asyncio.Future[Any]) -> None:
    _tasks.discard(task)
    error = None if task.cancelled() else task.exception()
    if error and not isinstance(error, DATABASE_FAULTS):
        logger.error("Background work failed", exc_info=error)


def _start() -> None:
    global loop
    loop = asyncio.get_running_loop()
    for job, seconds in _jobs:
        spawn(_repeat(job, seconds))


def _stop() -> None:
    for task in _tasks:
        task.cancel()


async def _repeat(job: Job, seconds: float) -> None:
    while True:
        pause = seconds
        try:
            await job()
        except DATABASE_FAULTS as error:
            logger.warning("%s could not reach the database: %r", job.__name__, error)
            pause = max(seconds, PAUSE_AFTER_FAILURE)
        except Exception:
            logger.exception("%s failed", job.__name__)
            pause = max(seconds, PAUSE_AFTER_FAILURE)
        await asyncio.sleep(pause - math.remainder(time.monotonic() + pause, BEAT))
