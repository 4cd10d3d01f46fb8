"""The chat and lapses in a player's own data, and what a deleted account must not leave behind."""

import re
from dataclasses import replace
from typing import Any

from django.db.models import F, Q
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.own_data import DeletionRefusedError
from games import tables, wording
from games.engine.seats import BySeat
from games.models import ChatLine, Participant, Seat, Table
from games.tables import sql
from realtime import broadcast


def collect(user: User) -> dict[str, Any]:
    said = user.chat_lines.filter(news="").order_by("pk")
    return {
        "incidents": list(user.incidents.order_by("pk").values("at", "lapse", "deal")),
        "chat": list(said.values("at", text=F("typed"), table_code=F("table__code"))),
    }


def forget(user: User, former_nick: str) -> None:
    """Raises DeletionRefusedError."""
    playing = Participant.objects.filter(user=user, session__ended_at=None)
    if Seat.objects.filter(user=user).exists() or playing.exists():
        raise DeletionRefusedError(
            _("You are still at a table. Leave it, let the deal end, and try again.")
        )
    _forget_chat(user, former_nick)
    played_at = Table.objects.filter(sessions__participants__user=user)
    played_at.filter(set_aside_at__isnull=False).update(unreadable_state="")
    try:
        for table_id in played_at.distinct().values_list("pk", flat=True):
            _rename_in_summary(table_id, user)
    except tables.NewerFormatError as error:
        raise DeletionRefusedError(wording.REFUSALS[error.refusal]) from None
    broadcast.refresh_user(user.pk)


def _forget_chat(user: User, former_nick: str) -> None:
    shared = Q(table=None) | Q(table__in=user.chat_lines.values("table"))
    mention = re.compile(rf"(?<!\w){re.escape(former_nick)}(?!\w)")
    for line in ChatLine.objects.filter(shared, shown__contains=former_nick):
        line.shown = mention.sub(user.username, line.shown)
        line.typed = mention.sub(user.username, line.typed)
        line.save(update_fields=["shown", "typed"])
    user.chat_lines.filter(news="").delete()


def _rename_in_summary(table_id: int, user: User) -> None:
    """A table keeps the names of its last session on show."""
    state = tables.state_of(Table.objects.select_for_update(no_key=True).get(pk=table_id))
    if state.ending is None or all(who.user_id != user.pk for who in state.ending.players):
        return
    players = BySeat(
        replace(who, name=user.username) if who.user_id == user.pk else who
        for who in state.ending.players
    )
    # The new version keeps a move that read the old state from writing the name back.
    state = replace(state, ending=replace(state.ending, players=players), version=state.version + 1)
    sql.swap_state(table_id, state.version - 1, sql.columns_of(state))
