import asyncio
import logging
import time
from collections import deque

from realtime.background import every
from realtime.database import DATABASE_FAULTS, in_database, unless_locked
from realtime.presence import heartbeat
from tournaments.online import calls, consumers, director, series
from tournaments.sheets import keeping

logger = logging.getLogger(__name__)

# Moves wait this long at most, and a task more. With one task a turn, a busy process would
# take a minute to seat a large round.
TURN_SECONDS = 0.04
# Long enough for a move that has come in to be read, made and sent.
PAUSE_BETWEEN_TURNS = 0.003


@every(0.3)
async def direct_tournaments() -> None:
    # A second look at once, so that a round that has just been drawn gets its tables.
    if await _do_what_is_due():
        await _do_what_is_due()


async def _do_what_is_due() -> bool:
    due = await in_database(director.due_tasks) if heartbeat.is_steady else []
    tasks = deque(due)
    while tasks:
        try:
            await in_database(_take_a_turn, tasks)
        except DATABASE_FAULTS:
            raise
        except Exception:
            # One tournament's trouble must not hold up the others.
            logger.exception("A tournament could not move on")
            await asyncio.sleep(1)
        await asyncio.sleep(PAUSE_BETWEEN_TURNS)
    return bool(due)


def _take_a_turn(tasks: deque[director.Task]) -> None:
    until = time.monotonic() + TURN_SECONDS
    while tasks and time.monotonic() < until:
        with unless_locked():
            tasks.popleft()()


every(0.2)(calls.pass_on_calls)
every(1)(consumers.refresh_pages)


@every(20)
async def look_after_tournaments() -> None:
    for chore in (series.announce_next, calls.forget_old_calls, keeping.purge):
        await in_database(chore)
