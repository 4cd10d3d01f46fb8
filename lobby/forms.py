from django import forms
from django.utils.translation import gettext_lazy as _

from games import wording
from games.bots import Level
from games.engine import Bid, Rules
from games.engine.rules import RONDO_SEATS, USUAL_MAZA_ZOLE
from games.engine.seats import HANDS, TABLE_SIZES
from games.flow.options import MATCH_LENGTHS, STAKES, Options, Pace, Plan

# Deals by the number of seats. Named, so that a choice still holds when the seats are changed.
LENGTHS = {
    name: {seats: lengths[index] for seats, lengths in MATCH_LENGTHS.items()}
    for index, name in enumerate(("short", "medium", "long"))
}


class NewTableForm(forms.Form):
    maza_zole = forms.BooleanField(label=_("Mazā zole"), required=False)
    galds = forms.BooleanField(label=_("Galds"), required=False)
    serpa_zole = forms.BooleanField(label=_("Šerpā zole"), required=False)
    rondo = forms.BooleanField(label=_("Rondo"), required=False)
    pace = forms.ChoiceField(
        choices=wording.PACES,
        required=False,
        error_messages={"invalid_choice": _("Choose one of the offered clocks.")},
    )
    private = forms.BooleanField(required=False)
    rated = forms.BooleanField(required=False)
    no_clock = forms.BooleanField(required=False)
    seats = forms.TypedChoiceField(
        choices=[(size, size) for size in TABLE_SIZES],
        coerce=int,
        required=False,
        error_messages={"invalid_choice": _("A table has three or four seats.")},
    )
    length = forms.ChoiceField(
        choices=[(name, name) for name in LENGTHS],
        required=False,
        error_messages={"invalid_choice": _("Choose one of the offered lengths for a match.")},
    )
    stakes = forms.ChoiceField(
        choices=[(name, name) for name in STAKES],
        required=False,
        error_messages={"invalid_choice": _("Choose one of the offered stakes for mazā zole.")},
    )

    def options(self) -> Options:
        chosen = self.cleaned_data
        name = ("G" if chosen["galds"] else "P") + ("M" if chosen["maza_zole"] else "")
        rules = Rules.ZM if chosen["serpa_zole"] else Rules(name)
        seats = chosen["seats"] or Options.seats
        stakes = chosen["stakes"] if Bid.MAZA_ZOLE in rules.bids else ""
        if chosen["rondo"]:
            rules, seats, stakes = Rules.R, RONDO_SEATS, ""
        rated = chosen["rated"] or not chosen["private"]
        has_clock = rated or not chosen["no_clock"]
        return Options(
            rules=rules,
            pace=Pace(chosen["pace"] or Pace.NORMAL) if has_clock else Pace.NONE,
            private=chosen["private"],
            rated=rated,
            seats=seats,
            maza_zole=STAKES.get(stakes, USUAL_MAZA_ZOLE),
            plan=Plan(deals=LENGTHS.get(chosen["length"], {}).get(seats)),
        )


class ComputerGameForm(forms.Form):
    level = forms.ChoiceField(choices=wording.LEVELS, required=False)
    seat = forms.TypedChoiceField(
        choices=[(hand, hand) for hand in HANDS], coerce=int, required=False
    )
    coached = forms.BooleanField(required=False)
    # The page has said that the present game with the computer will end.
    warned = forms.BooleanField(required=False)

    def chosen_level(self) -> Level:
        return Level(self.cleaned_data["level"] or Level.BASIC)
