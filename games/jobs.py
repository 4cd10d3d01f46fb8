import asyncio

from games.audiences import table_group
from games.consumers.follower import TableFollower
from games.models import Table
from games.tables import absence, clock, housekeeping
from realtime import broadcast
from realtime.background import drain, every, spawn
from realtime.database import in_database
from realtime.database.polling import any_now, listed
from realtime.presence import heartbeat

# A change that has just been committed is still on its way to the sockets.
DELIVERY_SECONDS = 0.2


@every(0.1)
async def act_on_due_tables() -> None:
    # After an outage the clocks restart first, and the poll itself may meet one.
    if heartbeat.is_steady and await any_now(clock.due_tables) and heartbeat.is_steady:
        for table_id, state in await in_database(clock.claim_due_tables):
            spawn(clock.time_out(table_id, state))


@every(2 - DELIVERY_SECONDS)
async def catch_up_sockets() -> None:
    """Make up for lost broadcasts, and for changes made by a command in another process."""
    sockets = TableFollower.open_sockets()
    if not (followed := {socket.table_id for socket in sockets if socket.table_id}):
        return
    rows = Table.objects.filter(pk__in=listed(followed))
    versions: dict[int | None, int] = await in_database(dict, rows.values_list("pk", "version"))
    await asyncio.sleep(DELIVERY_SECONDS)
    for socket in sockets:
        if socket.table_id and (version := versions.get(socket.table_id, -1)) > socket.version:
            broadcast.note_missed(table_group(socket.table_id))
            spawn(socket.dispatch({"type": "table.behind", "version": version}))


@every(3)
async def unseat_the_absent() -> None:
    if heartbeat.is_steady:
        await in_database(absence.unseat_the_absent)


@every(60)
async def purge() -> None:
    await drain(housekeeping.purge)
