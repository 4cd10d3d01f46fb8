"""Refuses to upgrade from the first release while one of its processes runs.

It has no format numbers, so unlike every later release it cannot share tables with a newer one.
"""

from collections.abc import Iterable

from django.core.exceptions import ImproperlyConfigured
from django.db.migrations import Migration

from realtime.presence import DEAD_AFTER, live_servers


def refuse_beside_old_servers(plan: Iterable[tuple[Migration, bool]]) -> None:
    due = {(step.app_label, step.name[:4]) for step, backwards in plan if not backwards}
    if ("games", "0002") in due and ("games", "0001") not in due and live_servers().exists():
        raise ImproperlyConfigured(
            "A server of the first release is running, and cannot share tables with this one: stop"
            f" every server, then start them. A killed one counts for {DEAD_AFTER.seconds} s"
        )
