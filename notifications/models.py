from html import unescape
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.template.loader import render_to_string
from django.utils import timezone

from notifications.push import policy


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


class PushChoices(models.Model):
    """What a player wants pushed, to all their browsers. Made with their first subscription."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="push_choices"
    )
    topics = models.JSONField(default=policy.usual_topics, blank=True)
    zone = models.CharField(max_length=64, blank=True, help_text="Empty for the site's.")
    # Hours in that zone.
    quiet_from = models.PositiveSmallIntegerField(null=True, blank=True, default=23)
    quiet_until = models.PositiveSmallIntegerField(null=True, blank=True, default=8)

    def __str__(self) -> str:
        return f"Push choices of {self.user_id}"

    def wants_now(self, topic: str) -> bool:
        hour = timezone.localtime(timezone=ZoneInfo(self.zone) if self.zone else None).hour
        return topic in self.topics and not policy.is_quiet(hour, self.quiet_from, self.quiet_until)


class Subscription(models.Model):
    """One browser that has asked for pushes. It lasts only as long as the login that asked."""

    choices = models.ForeignKey(PushChoices, models.CASCADE, related_name="subscriptions")
    endpoint = models.CharField(max_length=1000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    language = models.CharField(max_length=2)
    session_key = models.CharField(max_length=40)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Subscription {self.pk}"


class Delivery(models.Model):
    """A push that has yet to be taken by its browser's push service."""

    notification = models.ForeignKey(Notification, models.CASCADE, related_name="+")
    subscription = models.ForeignKey(Subscription, models.CASCADE, related_name="+")
    due_at = models.DateTimeField(db_index=True)
    failures = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Delivery {self.pk}"
