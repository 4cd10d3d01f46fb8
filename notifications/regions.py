from typing import Self

from django.utils import translation
from msgspec import Struct

from notifications.models import Notification
from realtime.regions import Region


class Bell(Region, Struct, frozen=True):
    template = "notifications/bell.html"
    unread: int

    @classmethod
    def of(cls, user_id: int) -> Self:
        return cls(Notification.objects.filter(user=user_id).unread().count())


class Alert(Region, Struct, frozen=True):
    """The newest notification, shown for a while over the page."""

    template = "notifications/alert.html"
    text: str = ""
    notification_id: int | None = None

    @classmethod
    def of(cls, user_id: int, language: str) -> Self:
        unread = Notification.objects.filter(user=user_id).unread()
        newest = unread.select_related("sender").order_by("pk").last()
        with translation.override(language):
            return cls(newest.text, newest.pk) if newest else cls()
