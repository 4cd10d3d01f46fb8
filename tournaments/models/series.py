from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.models.terms import Format


class Series(Format):
    """An online tournament that repeats. Its next one is always on show."""

    weekday = models.PositiveSmallIntegerField(
        _("Day of the week"),
        choices=WEEKDAYS,
        null=True,
        blank=True,
        help_text=_("Leave it empty for every day."),
    )
    time = models.TimeField(_("Start, Riga time"))
    active = models.BooleanField(_("Running"), default=True)
    public = models.BooleanField(_("Listed for everyone"), default=True)

    class Meta:
        verbose_name = pgettext_lazy("one", "tournament series")
        verbose_name_plural = pgettext_lazy("many", "tournament series")

    def next_start(self, after: datetime) -> datetime:
        """By the wall clock, so that 20:00 stays 20:00 when summer time begins."""
        zone = timezone.get_default_timezone()
        today = after.astimezone(zone).date()
        starts = (datetime.combine(today + timedelta(days), self.time, zone) for days in range(8))
        return next(
            start
            for start in starts
            if start.timestamp() > after.timestamp() and self.weekday in (None, start.weekday())
        )
