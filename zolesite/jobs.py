"""Long work that a killed process left half done."""

import asyncio

from django.db import connection

from accounts.guests import resume_promotions
from accounts.own_data import resume_deletions
from ratings.ledger import annulment
from realtime.background import every


@every(60)
async def resume_long_work() -> None:
    # On a thread of its own: the tables must not wait for it.
    await asyncio.to_thread(_resume)


def _resume() -> None:
    try:
        annulment.resume()
        resume_deletions()
        resume_promotions()
    finally:
        connection.close()
