"""The chat and lapses in a player's own data, and what a deleted account must not leave behind."""

from functools import partial
from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.own_data import DeletionRefusedError
from games import chat
from games.models import ChatLine, Participant, Seat, Table
from games.renaming import rename_in_summary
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
    while not rename_in_summary(table_id, user):
        pass
    Table.objects.filter(pk=table_id).exclude(unreadable_state="").update(unreadable_state="")
