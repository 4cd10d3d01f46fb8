from clubs.events import sign_ups, telling
from clubs.roster import names
from realtime.background import every
from realtime.long_work import on_own_thread


@every(15)
async def tell_members() -> None:
    await on_own_thread(telling.tell_members)


@every(3600)
async def look_after_names() -> None:
    await on_own_thread(names.hide_unanswered)
    await on_own_thread(sign_ups.purge)
