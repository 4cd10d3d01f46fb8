import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone

from tournaments.models.terms import HouseRules


def new_key() -> str:
    return secrets.token_urlsafe(12)


class Sheet(HouseRules):
    """A real table's score sheet. Whoever has its key may write in it."""

    key = models.CharField(max_length=16, unique=True, default=new_key)
    names = models.JSONField(default=list, help_text="By seat. Empty at a tournament's table.")
    deals = models.PositiveSmallIntegerField(null=True, blank=True, help_text="If agreed ahead.")
    entries = models.JSONField(default=list, help_text="Of tournaments.rules.sheet.SheetEntry.")
    ended_early = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)
    changed_from = models.CharField(
        max_length=16, blank=True, help_text="The page that wrote the last entry, until an undo."
    )
    tap_ids = models.JSONField(
        default=list, help_text="Of the taps written, so that none counts twice."
    )

    def __str__(self) -> str:
        return f"Sheet {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("tournaments:sheet", args=[self.key])
