"""The chat and lapses in a player's own data, and what a deleted account must not leave behind."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.own_data import DeletionRefusedError
from games import chat, tables
from games.engine.seats import BySeat
from games.models import ChatLine, Participant, Seat, Table
from games.tables import sql
from realtime import broadcast
from realtime.long_work import batches, in_short_steps

LINES_AT_ONCE = 200


def collect(user: User) -> dict[str, Any]:
    said = user.chat_lines.filter(news="").order_by("pk")
    return {
        "incidents": list(user.incidents.order_by("pk").values("at", "lapse", "deal")),
        "chat": list(said.values("at", text=F("typed"), table_code=F("table__code"))),
    }


def check_deletion(user: User) -> None:
    playing = Participant.objects.filter(user=user, session__ended_at=None)
    if Seat.objects.filter(user=user).exists() or playing.exists():
        raise DeletionRefusedError(
            _("You are still at a table. Leave it, let the deal end, and try again.")
        )


def forget(user: User) -> None:
    """Their own lines go. What others wrote stays as they wrote it, even where it names them."""
    broadcast.refresh_user(user.pk)
    said = user.chat_lines.filter(news="").values_list("pk", flat=True)
    in_short_steps(
        batches(said, LINES_AT_ONCE), lambda ids: ChatLine.objects.filter(pk__in=ids).delete()
    )
    chat.show_afresh(None)
    played_at = Table.objects.filter(sessions__participants__user=user).order_by("pk").distinct()
    in_short_steps(played_at.values_list("pk", flat=True), partial(_leave_table, user))


def _leave_table(user: User, table_id: int) -> None:
    while not _rename_in_summary(table_id, user):
        pass


def _rename_in_summary(table_id: int, user: User) -> bool:
    """A table keeps the names of its last session on show. False if a move came first."""
    state = tables.load(table_id)
    if state.set_aside:
        Table.objects.filter(pk=table_id).update(unreadable_state="")
    if state.ending is None:
        return True
    players = BySeat(
        replace(who, name=user.username) if who.user_id == user.pk else who
        for who in state.ending.players
    )
    if players == state.ending.players:
        return True
    # The new version keeps a move that read the old state from writing the name back.
    state = replace(state, ending=replace(state.ending, players=players), version=state.version + 1)
    return bool(sql.write([sql.Write(table_id, state.version - 1, state)]))
