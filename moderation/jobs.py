import asyncio

from django.db import connection

from moderation.casework import enforcement
from moderation.detection import traces
from moderation.detection.collusion import sweep
from realtime.background import every
from realtime.database import in_database


@every(1)
async def unseat_the_banned() -> None:
    await in_database(enforcement.unseat_the_banned)


@every(60)
async def look_for_collusion() -> None:
    # On a thread of its own: the tables must not wait for it.
    await asyncio.to_thread(_sweep)


def _sweep() -> None:
    try:
        traces.purge()
        sweep.run_if_due()
    finally:
        connection.close()
