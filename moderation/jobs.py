from contextlib import suppress
from functools import partial

from games import chat
from games.bots import pool
from moderation.casework import enforcement
from moderation.detection import traces
from moderation.detection.collusion import sweep
from moderation.detection.sharing import examinations
from moderation.detection.sharing import sweep as sharing
from moderation.models import Action
from moderation.terms import BANS, Source
from realtime.background import every
from realtime.broadcast import groups
from realtime.database import in_database
from realtime.long_work import on_own_thread

_last_entry_seen: int | None = None


@every(1)
async def unseat_the_banned() -> None:
    await in_database(enforcement.unseat_the_banned)


@every(2)
async def show_the_lobby_a_commands_removals() -> None:
    """Without Redis, a command has no way to tell this process's sockets."""
    global _last_entry_seen
    earlier = _last_entry_seen
    _last_entry_seen = await in_database(Action.objects.values_list("pk", flat=True).last) or 0
    new_bans = Action.objects.filter(pk__gt=earlier or 0, source=Source.OPERATOR, measure__in=BANS)
    if earlier != _last_entry_seen and await in_database(new_bans.exists):
        groups.deliver(chat.group(None), {"type": "chat.changed", "table": None})


@every(60)
async def look_for_collusion() -> None:
    await on_own_thread(_sweep)


@every(20)
async def judge_deals_in_spare_time() -> None:
    with suppress(pool.PoolError):
        while await in_database(examinations.unclaimed().exists):
            await on_own_thread(partial(examinations.judge_next, pool.in_spare_time_sync))


def _sweep() -> None:
    traces.purge()
    examinations.purge()
    sweep.run_if_due()
    sharing.run_if_due()
