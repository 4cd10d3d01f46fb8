"""The notifications in a player's own data."""

from typing import Any

from django.db.models import Q

from accounts.models import User
from notifications.models import Notification, PushChoices, Subscription
from notifications.sending import refresh_bells


def collect(user: User) -> dict[str, Any]:
    own = user.notifications.select_related("sender").order_by("pk")
    choices = PushChoices.objects.filter(user=user).values(
        "topics", "zone", "quiet_from", "quiet_until"
    )
    browsers = Subscription.objects.filter(choices=user.pk).order_by("pk")
    return {
        "notifications": [{"at": each.at, "text": each.text} for each in own],
        "push_choices": choices.first(),
        "push_subscriptions": list(browsers.values("created_at", "endpoint", "language")),
    }


def forget(user: User) -> None:
    told = set(Notification.objects.filter(sender=user).values_list("user", flat=True))
    Notification.objects.filter(Q(user=user) | Q(sender=user)).delete()
    refresh_bells(told)
    PushChoices.objects.filter(user=user).delete()
