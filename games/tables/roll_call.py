"""Calls people back to a table that cannot go on without them."""

from collections.abc import Iterable
from datetime import timedelta

from games.flow.state import Occupant, TableState
from games.models import Table
from notifications.sending import notify
from realtime import presence

CALL_LASTS = timedelta(minutes=5)


def call_back(table_id: int, state: TableState) -> None:
    if not state.awaits_rematch:
        _call(table_id, "table_full", _ids(state.awaited))


def call_to_newcomers(table_id: int, state: TableState) -> None:
    """A page that is open says it itself."""
    wanted = _ids(state.people)
    online = presence.online_users().filter(pk__in=wanted).values_list("pk", flat=True)
    _call(table_id, "table_company", wanted - set(online))


def _ids(people: Iterable[Occupant]) -> set[int]:
    return {person.user_id for person in people if person.user_id and not person.departure}


def _call(table_id: int, kind: str, user_ids: set[int]) -> None:
    if user_ids:
        url = Table.objects.only("code").get(pk=table_id).get_absolute_url()
        notify(user_ids, kind, table_id, url, lasts=CALL_LASTS)
