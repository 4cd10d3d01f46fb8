import asyncio
import logging
from contextlib import suppress

from django.conf import settings
from django.utils import timezone

from games.bots.pool import PoolError
from realtime.background import drain, every
from realtime.database import in_database
from realtime.long_work import on_own_thread
from training.challenges import actions
from training.daily import boards, days, preparing
from training.insights import judging
from training.puzzles import completing
from training.sets import opponents

logger = logging.getLogger(__name__)

# A server that has just started has tables to resume first.
SETTLING_IN_SECONDS = 60
IDLE_WORK_PAUSE_SECONDS = 30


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


@every(30)
async def announce_challenges() -> None:
    await drain(actions.announce_next)


@every(1)
async def use_idle_workers() -> None:
    await asyncio.sleep(IDLE_WORK_PAUSE_SECONDS)
    with suppress(PoolError):
        await on_own_thread(completing.complete_while_idle)
        await on_own_thread(judging.judge_while_idle)


def _settle() -> None:
    for day in boards.to_settle():
        boards.settle(day)
