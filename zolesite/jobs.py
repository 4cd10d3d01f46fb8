"""Long work that a killed process left half done."""

from accounts.guests import resume_promotions
from accounts.own_data import resume_deletions
from accounts.short_steps import on_own_thread
from ratings.ledger import annulment
from realtime.background import every


@every(60)
async def resume_long_work() -> None:
    await on_own_thread(_resume)


def _resume() -> None:
    annulment.resume()
    resume_deletions()
    resume_promotions()
