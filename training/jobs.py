import asyncio
import logging
from collections.abc import Callable

from django.conf import settings
from django.db import connection
from django.utils import timezone

from games.bots.pool import PoolError
from realtime.background import every
from realtime.database import in_database
from training.daily import boards, days, preparing

logger = logging.getLogger(__name__)

# A server that has just started has tables to resume first.
SETTLING_IN_SECONDS = 60


@every(240)
async def keep_the_calendar() -> None:
    """Tomorrow is dealt ahead, so that nobody waits at midnight. Yesterday is for guests."""
    await asyncio.sleep(SETTLING_IN_SECONDS)
    if settings.DEAL_DAYS_AHEAD:
        today = timezone.localdate()
        await in_database(days.order, today - days.ONE_DAY, today, today + days.ONE_DAY)
    await _off_the_loop(_settle)


@every(2)
async def deal_the_days() -> None:
    try:
        while await in_database(preparing.waiting().exists):
            await _off_the_loop(preparing.prepare_next)
    except PoolError as error:
        logger.warning("The daily deals must wait for the computer players: %s", error)


def _settle() -> None:
    for day in boards.to_settle():
        boards.settle(day)


async def _off_the_loop(work: Callable[[], None]) -> None:
    """On a thread of its own: the tables must not wait for it."""

    def run() -> None:
        try:
            work()
        finally:
            connection.close()

    await asyncio.to_thread(run)
