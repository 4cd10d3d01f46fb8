"""Puts announcements on everyone's bell. Their banner is read straight from their rows."""

from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone, translation

from accounts.models import User
from notifications.models import Notification
from notifications.sending import notify
from office.models import Announcement

KIND = "announcement"
TOLD_AT_ONCE = 100


def tell_some() -> bool:
    """One short step. Says whether there may be more to do."""
    untold = Announcement.objects.current().filter(told_up_to__isnull=False)
    if not untold.exists():
        return False
    with transaction.atomic():
        # Locked, or a step could put back a text that the owner has just changed.
        if announcement := untold.select_for_update().order_by("-kind", "pk").first():
            _tell_next(announcement)
    return True


def follow_change(announcement: Announcement) -> None:
    """Whoever has it on their bell gets its new text and times, and is not told twice."""
    if announcement.starts_at > timezone.now():
        take_back(announcement)
    else:
        _on_bells(announcement).update(facts=_facts(announcement), expires_at=announcement.ends_at)
    Announcement.objects.filter(pk=announcement.pk).update(told_up_to=0)


def take_back(announcement: Announcement) -> None:
    # The bell's own purge deletes them, in short steps.
    _on_bells(announcement).update(expires_at=timezone.now())


def _tell_next(announcement: Announcement) -> None:
    accounts = User.objects.filter(is_active=True, pk__gt=announcement.told_up_to or 0)
    ids = list(accounts.order_by("pk").values_list("pk", flat=True)[:TOLD_AT_ONCE])
    notify(
        ids,
        KIND,
        announcement.pk,
        reverse("lobby:index"),
        lasts=announcement.time_left,
        # Nobody wants news over their cards.
        rings=False,
        **_facts(announcement),
    )
    told_up_to = ids[-1] if len(ids) == TOLD_AT_ONCE else None
    Announcement.objects.filter(pk=announcement.pk).update(told_up_to=told_up_to)


def _facts(announcement: Announcement) -> dict[str, Any]:
    texts = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            texts[language] = str(announcement)
    return {"texts": texts}


def _on_bells(announcement: Announcement) -> QuerySet[Notification]:
    return Notification.objects.filter(kind=KIND, key=str(announcement.pk))
