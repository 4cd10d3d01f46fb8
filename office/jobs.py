from office import announcing, reminders, restarts
from office.errors import keeping
from office.errors.catching import catcher
from office.figures import counting, waits
from realtime.background import drain, every
from realtime.database import DATABASE_FAULTS, in_database
from realtime.long_work import on_own_thread


@every(3)
async def announce() -> None:
    await drain(announcing.tell_some)


@every(3)
async def warn_the_tables() -> None:
    await restarts.watch.look()


@every(5)
async def time_the_waits() -> None:
    await in_database(waits.look)


@every(5)
async def store_errors() -> None:
    if errors := catcher().take():
        try:
            await in_database(keeping.store, errors)
        except DATABASE_FAULTS:
            catcher().hold(errors)
            raise


@every(60)
async def mail_errors() -> None:
    await on_own_thread(keeping.mail_the_owner)


@every(600)
async def do_the_rounds() -> None:
    for work in (reminders.remind_moderators, keeping.forget_old, counting.count_missing_days):
        await on_own_thread(work)
