"""Pushes wait in the database, so that a move never waits for one and a restart loses none."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from notifications.models import Delivery, Notification, PushChoices, Subscription
from notifications.push import policy
from realtime.viewers import live_logins

AT_ONCE = 16
# If the process that claimed a push dies, another sends it after this long.
LEASE = timedelta(minutes=2)


class Fate(Enum):
    DONE = auto()
    TRY_AGAIN = auto()
    # The browser has unsubscribed.
    GONE = auto()


class Outcome(NamedTuple):
    fate: Fate
    # The least that the push service wants before the next try.
    pause: timedelta = timedelta()


def enqueue(told: QuerySet[Notification], user_ids: Iterable[int], kind: str) -> None:
    browsers = Subscription.objects.filter(choices__in=user_ids).select_related("choices")
    if wanting := [each for each in browsers if each.choices.wants_now(policy.topic_of(kind))]:
        by_user, due_at = dict(told.values_list("user", "pk")), timezone.now() + policy.HEAD_START
        Delivery.objects.bulk_create(
            Delivery(notification_id=by_user[each.choices_id], subscription=each, due_at=due_at)
            for each in wanting
        )


def listeners(topic: policy.Topic) -> set[int]:
    """The ids of those who would be pushed this now."""
    subscribed = PushChoices.objects.filter(subscriptions__isnull=False).distinct()
    return {choices.user_id for choices in subscribed if choices.wants_now(topic)}


def claim_due() -> list[Delivery]:
    """Take some for this process, and drop those that nobody needs any more."""
    now = timezone.now()
    due = deliveries_due(now).order_by("due_at")
    with transaction.atomic():
        ids = list(due.select_for_update(skip_locked=True).values_list("pk", flat=True)[:AT_ONCE])
        (claimed := Delivery.objects.filter(pk__in=ids)).update(due_at=now + LEASE)
    logins = set(claimed.values_list("subscription__session_key", flat=True))
    Subscription.objects.filter(session_key__in=logins - live_logins(logins)).delete()
    claimed.exclude(notification__is_read=False, notification__expires_at__gt=now).delete()
    return list(claimed.select_related("subscription", "notification__sender"))


def deliveries_due(by: datetime) -> QuerySet[Delivery]:
    return Delivery.objects.filter(due_at__lte=by)


def settle(delivery: Delivery, outcome: Outcome) -> None:
    row, fate = Delivery.objects.filter(pk=delivery.pk), outcome.fate
    if fate is Fate.GONE:
        Subscription.objects.filter(pk=delivery.subscription_id).delete()
    elif fate is Fate.TRY_AGAIN and delivery.failures < len(policy.RETRIES):
        due_at = timezone.now() + max(policy.RETRIES[delivery.failures], outcome.pause)
        row.update(due_at=due_at, failures=delivery.failures + 1)
    else:
        row.delete()
