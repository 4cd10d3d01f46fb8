"""What the forms for both kinds of tournament share."""

from typing import NamedTuple

from django import forms
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.wordfilter import masked
from games.engine import Rules
from tournaments.files.cells import tidy
from tournaments.rules.seating import Leftover


class Preset(NamedTuple):
    label: str | Promise
    rounds: int
    deals: int
    minutes: int
    rules: Rules = Rules.PM
    leftover: Leftover = Leftover.THREES


PRESETS = (
    Preset(_("An evening"), 3, 12, 30),
    Preset(_("Rondo, 7 × 28"), 7, 28, 70, Rules.R, Leftover.FIVES),
    Preset(_("Classic, 7 × 24"), 7, 24, 60),
    Preset(_("Classic, 7 × 28"), 7, 28, 70),
)


class FormatForm(forms.ModelForm):  # type: ignore[type-arg]
    presets = PRESETS

    def clean_name(self) -> str:
        name = tidy(self.cleaned_data["name"])
        if not name or masked(name) != name:
            raise forms.ValidationError(_("Choose another name."))
        return name
