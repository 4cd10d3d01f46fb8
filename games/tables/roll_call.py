"""Calls people back to a table that has filled, and cannot start without them."""

from datetime import timedelta

from games.flow.state import TableState
from games.models import Table
from notifications.sending import notify

CALL_LASTS = timedelta(minutes=5)


def call_back(table_id: int, state: TableState) -> None:
    awaited = [person.user_id for person in state.awaited if person.user_id]
    if awaited and not state.awaits_rematch:
        url = Table.objects.only("code").get(pk=table_id).get_absolute_url()
        notify(awaited, "table_full", table_id, url, lasts=CALL_LASTS)
