"""Changing a table from a view, a job or a command, inside any transaction of theirs."""

from games.flow.commands import Command
from games.flow.state import TableState
from games.tables import live, storing
from games.tables.judging import judge
from games.tables.loading import load


def act(table_id: int, command: Command) -> TableState:
    """Apply a command, store all that follows from it, and on commit tell the table's sockets.

    Raises RefusedError or IllegalMoveError, and then nothing has changed.
    """
    while True:
        before = load(table_id)
        if (step := judge(before, command)).state is before:
            return before
        # When another change comes first, the command is judged again, against that one.
        for stored in storing.store([storing.Change(table_id, before.version, step)], wait=True):
            live.announce_on_commit(stored)
            return stored.state
