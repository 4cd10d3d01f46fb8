"""Shows an account's new name or mark wherever the old one was copied to."""

from dataclasses import replace
from functools import partial

from accounts.models import User
from games import chat, tables
from games.engine.seats import BySeat
from games.flow.commands import Rename
from games.flow.state import Stage
from games.models import Table
from games.tables import sql
from realtime.long_work import in_short_steps


def show_new_name(user: User) -> None:
    """Outside any transaction, as it locks tables."""
    chat.show_afresh(None)
    sits_at = Table.objects.filter(seats__user=user).values_list("pk", flat=True)
    played_at = Table.objects.filter(sessions__participants__user=user).values_list("pk", flat=True)
    in_short_steps(sorted({*sits_at, *played_at}, reverse=True), partial(_rename_at, user))


def show_new_mark(user: User) -> None:
    """Outside any transaction too. Only the table where they sit draws it."""
    sits_at = Table.objects.filter(seats__user=user).values_list("pk", flat=True)
    in_short_steps(sits_at, partial(_rename_at, user))


def _rename_at(user: User, table_id: int) -> None:
    row = Table.objects.select_for_update(no_key=True).filter(pk=table_id)
    if row.exclude(stage=Stage.CLOSED).first():
        tables.act(table_id, Rename(user.pk, user.username, user.is_guest, user.mark))
        chat.show_afresh(table_id)
    else:
        rename_in_summary(table_id, user)


def rename_in_summary(table_id: int, user: User) -> bool:
    """A table keeps the names of its last session on show. False if a move came first."""
    state = tables.load(table_id)
    if state.ending is None:
        return True
    players = BySeat(
        replace(who, name=user.username, mark=user.mark) if who.user_id == user.pk else who
        for who in state.ending.players
    )
    if players == state.ending.players:
        return True
    # The new version keeps a move that read the old state from writing the name back.
    state = replace(state, ending=replace(state.ending, players=players), version=state.version + 1)
    return bool(sql.write([sql.Write(table_id, state.version - 1, state)]))
