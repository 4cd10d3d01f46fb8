from html import unescape

from django.conf import settings
from django.db import models
from django.template.loader import render_to_string
from django.utils import timezone


class NotificationQuerySet(models.QuerySet["Notification"]):
    def current(self) -> "NotificationQuerySet":
        return self.filter(expires_at__gt=timezone.now())

    def unread(self) -> "NotificationQuerySet":
        return self.current().filter(is_read=False)


class Notification(models.Model):
    """Stored as facts, so that it reads in whatever language its owner has chosen by then."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="notifications", db_index=False
    )
    kind = models.CharField(max_length=40, help_text="Names its template in notifications/kinds.")
    key = models.CharField(max_length=60, help_text="What it is about. It is told only once.")
    facts = models.JSONField(default=dict)
    url = models.CharField(max_length=200)
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(db_index=True)
    is_read = models.BooleanField(default=False)

    objects = NotificationQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "kind", "key"], name="told_once")]
        indexes = [models.Index(fields=["kind", "key"], name="notifications_by_subject")]

    def __str__(self) -> str:
        return f"{self.kind} for {self.user_id}"

    @property
    def text(self) -> str:
        """Plain text, in the active language."""
        context = {**self.facts, "sender": self.sender}
        html = render_to_string(f"notifications/kinds/{self.kind}.html", context)
        return " ".join(unescape(html).split())
