import asyncio
import logging

from django.conf import settings
from django.utils import timezone

from games.bots.pool import PoolError
from realtime.background import drain, every
from realtime.database import in_database
from realtime.long_work import on_own_thread
from training.daily import boards, days, opponents, preparing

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
    await on_own_thread(_settle)


@every(2)
async def deal_the_days() -> None:
    try:
        while await in_database(preparing.waiting(timezone.now()).exists):
            await on_own_thread(preparing.prepare_next)
    except PoolError as error:
        logger.warning("The daily deals must wait for the computer players: %s", error)


@every(3600)
async def forget_old_replies() -> None:
    await asyncio.sleep(SETTLING_IN_SECONDS)
    await drain(opponents.forget_old_replies)


def _settle() -> None:
    for day in boards.to_settle():
        boards.settle(day)
