from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from games import tables, wording
from tournaments.forms import FormatForm
from tournaments.models import Tournament

FURTHEST_START = timedelta(days=60)
QUARTER = timedelta(minutes=15)


class OnlineTournamentForm(FormatForm):
    class Meta:
        model = Tournament
        fields = [
            *("name", "starts_at", "rounds", "deals", "minutes"),
            *("rules", "stakes", "pace", "rated", "public"),
        ]
        widgets = {"starts_at": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")}
        help_texts = {"public": _("Otherwise only those who have the link find it.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        soon = timezone.now() + 2 * QUARTER
        self.initial.update(public=True, starts_at=soon - timedelta(minutes=soon.minute % 15))
        seconds, unit = tables.timing().per_decision, pgettext("seconds", "s")
        self.fields["pace"].choices = [  # type: ignore[attr-defined]
            (pace.value, f"{label}, {seconds(pace):.0f} {unit}")
            for pace, label in wording.PACES.items()
        ]

    def clean_starts_at(self) -> datetime:
        start: datetime = self.cleaned_data["starts_at"]
        if not timezone.now() < start < timezone.now() + FURTHEST_START:
            problem = _("The start must be within the next 60 days. In Riga it is now %(time)s.")
            raise forms.ValidationError(
                problem % {"time": f"{timezone.localtime():%d.%m.%Y %H:%M}"}
            )
        return start
