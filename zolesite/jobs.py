from accounts import logins
from accounts.guests import resume_promotions
from accounts.own_data import resume_deletions
from games.bots import pool
from ratings.ledger import annulment
from realtime.background import every
from realtime.database import in_database
from realtime.long_work import on_own_thread
from zolesite.operations import workers


@every(5)
async def note_dead_workers() -> None:
    if causes := pool.take_deaths():
        workers.DEATHS.inc(len(causes))
        await in_database(workers.note_deaths, causes)


@every(60)
async def resume_long_work() -> None:
    """What a killed process left half done."""
    await on_own_thread(_resume)


@every(3600)
async def tidy_the_list_of_logins() -> None:
    await on_own_thread(logins.tidy_list)


def _resume() -> None:
    annulment.resume()
    resume_deletions()
    resume_promotions()
