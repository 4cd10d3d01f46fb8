from django import forms
from django.utils.translation import gettext_lazy as _

from games import wording
from games.bots import Level
from games.engine import Rules
from games.engine.rules import SEATS
from games.flow.state import Options, Pace


class NewTableForm(forms.Form):
    maza_zole = forms.BooleanField(label=_("Mazā zole"), required=False)
    galds = forms.BooleanField(label=_("Galds"), required=False)
    serpa_zole = forms.BooleanField(label=_("Šerpā zole"), required=False)
    pace = forms.ChoiceField(choices=wording.PACES, required=False)
    private = forms.BooleanField(required=False)
    rated = forms.BooleanField(required=False)

    def options(self) -> Options:
        chosen = self.cleaned_data
        rules = ("G" if chosen["galds"] else "P") + ("M" if chosen["maza_zole"] else "")
        return Options(
            rules=Rules.ZM if chosen["serpa_zole"] else Rules(rules),
            pace=Pace(chosen["pace"] or Pace.NORMAL),
            private=chosen["private"],
            rated=chosen["rated"] or not chosen["private"],
        )


class ComputerGameForm(forms.Form):
    level = forms.ChoiceField(choices=wording.LEVELS, required=False)
    seat = forms.TypedChoiceField(
        choices=[(seat, seat) for seat in SEATS], coerce=int, required=False
    )
    practice = forms.BooleanField(required=False)

    def chosen_level(self) -> Level:
        return Level(self.cleaned_data["level"] or Level.BASIC)
