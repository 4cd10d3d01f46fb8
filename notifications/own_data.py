"""The notifications in a player's own data."""

from typing import Any

from django.db.models import Q

from accounts.models import User
from notifications.models import Notification


def collect(user: User) -> dict[str, Any]:
    own = user.notifications.select_related("sender").order_by("pk")
    return {"notifications": [{"at": each.at, "text": each.text} for each in own]}


def forget(user: User) -> None:
    Notification.objects.filter(Q(user=user) | Q(sender=user)).delete()
