import asyncio
import logging

from realtime.background import every
from realtime.database import DATABASE_FAULTS, in_database
from realtime.presence import heartbeat
from tournaments.online import consumers, director, series, usher
from tournaments.sheets import keeping

logger = logging.getLogger(__name__)

# Long enough for a move that has come in to be read, made and sent.
PAUSE_BETWEEN_TASKS = 0.003


@every(0.25)
async def direct_tournaments() -> None:
    for task in await in_database(director.due_tasks) if heartbeat.is_steady else ():
        try:
            await in_database(task)
        except DATABASE_FAULTS:
            raise
        except Exception:
            # One tournament's trouble must not hold up the others.
            logger.exception("A tournament could not move on")
            await asyncio.sleep(1)
        await asyncio.sleep(PAUSE_BETWEEN_TASKS)


every(0.2)(usher.pass_on_calls)
every(1)(consumers.refresh_pages)


@every(20)
async def look_after_tournaments() -> None:
    for chore in (series.announce_next, usher.forget_old_calls, keeping.purge):
        await in_database(chore)
