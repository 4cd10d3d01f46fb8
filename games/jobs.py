from collections import defaultdict
from datetime import timedelta

from django.utils import timezone

from games.models import Table
from games.tables import absence, clock, housekeeping
from games.tables.live import LiveTable
from realtime.background import drain, every, spawn
from realtime.database import in_database
from realtime.long_work import batches
from realtime.presence import heartbeat

# By then a process that has sockets at the table has acted on its own timer.
OVERDUE = timedelta(seconds=0.2)
TABLES_PER_QUERY = 500


@every(0.5)
async def sweep_due_tables() -> None:
    """For the tables that nobody watches, and for all after a restart."""
    if heartbeat.is_steady:
        due = clock.due_tables(timezone.now() - OVERDUE).values_list("pk", "version")
        for table_id, version in await in_database(list, due):
            spawn(_time_out(LiveTable.of(table_id), version))


async def _time_out(table: LiveTable, version: int) -> None:
    if 0 <= table.version < version:
        await table.catch_up()
    table.time_out()


@every(2)
async def catch_up_tables() -> None:
    """Make up for lost broadcasts, and for changes made by a command in another process."""
    for some in batches(LiveTable.all(), TABLES_PER_QUERY):
        rows = Table.objects.filter(pk__in=[table.id for table in some])
        versions: dict[int, int] = await in_database(dict, rows.values_list("pk", "version"))
        for table in some:
            if versions.get(table.id, -1) > table.version:
                spawn(table.catch_up())


@every(2)
async def show_lost_connections() -> None:
    if LiveTable.all() and heartbeat.is_steady:
        offline = defaultdict(set)
        for table_id, user_id in await in_database(absence.without_connection):
            offline[table_id].add(user_id)
        for table in LiveTable.all():
            table.set_offline(frozenset(offline.get(table.id, ())))


@every(3)
async def unseat_the_absent() -> None:
    if heartbeat.is_steady:
        await in_database(absence.unseat_the_absent)


@every(60)
async def purge() -> None:
    await drain(housekeeping.purge)
