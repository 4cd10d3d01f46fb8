"""Telling people something, and taking it back."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from notifications.models import Notification
from notifications.push import outbox
from realtime import broadcast

KEPT = timedelta(days=30)


@transaction.atomic(savepoint=False)
def notify(
    user_ids: Collection[int],
    kind: str,
    key: str | int,
    url: str,
    *,
    sender_id: int | None = None,
    lasts: timedelta = KEPT,
    rings: bool = True,
    **facts: Any,
) -> None:
    """Tell each person once of this `kind` about `key`, however often it is called.

    templates/notifications/kinds/KIND.html words it from `facts` and `sender`. Name a person only
    as the sender, so that a deleted account leaves no trace. A kind is pushed if its name begins
    with a topic of `push.policy`. One that `rings` is also shown for a while over open pages.
    """
    told = Notification.objects.filter(user__in=user_ids, kind=kind, key=str(key))
    if not (new := set(user_ids) - set(told.current().values_list("user", flat=True))):
        return
    told.filter(expires_at__lte=timezone.now()).delete()
    fields = {"kind": kind, "key": str(key), "url": url, "facts": facts, "sender_id": sender_id}
    rows = [Notification(user_id=pk, expires_at=timezone.now() + lasts, **fields) for pk in new]
    Notification.objects.bulk_create(rows, ignore_conflicts=True)
    outbox.enqueue(told, new, kind)
    refresh_bells(new, rings=rings)


def withdraw(kind: str, key: str | int, user_ids: Collection[int] | None = None) -> None:
    """For what has ceased to be true, such as an invitation to a table that has filled."""
    told = Notification.objects.filter(kind=kind, key=str(key))
    if user_ids is not None:
        told = told.filter(user__in=user_ids)
    if owners := set(told.values_list("user", flat=True)):
        told.delete()
        refresh_bells(owners)


def refresh_bells(user_ids: Collection[int], *, rings: bool = False) -> None:
    for user_id in user_ids:
        broadcast.publish(broadcast.user_group(user_id), {"type": "bell.changed", "rings": rings})
