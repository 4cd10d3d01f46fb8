from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine.rules import Contract, Margin
from games.engine.seats import TableSeat
from tournaments.files.cells import name_key, tidy
from tournaments.models import Sheet
from tournaments.rules.rondo import LOST
from tournaments.rules.sheet import SIZES, SheetEntry
from tournaments.sheets.keeping import Act, Tap

# A column of a phone's sheet is narrow.
SHORT_NAME = 20


class NewSheetForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Sheet
        fields = ["rules", "stakes"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for seat in range(max(SIZES)):
            label = _("Player %(number)s") % {"number": seat + 1}
            self.fields[f"name{seat}"] = forms.CharField(
                label=label, max_length=SHORT_NAME, required=seat < min(SIZES)
            )

    @property
    def seats(self) -> list[forms.BoundField]:
        return [self[f"name{seat}"] for seat in range(max(SIZES))]

    def clean(self) -> None:
        typed = (self.cleaned_data.get(field.name, "") for field in self.seats)
        self.instance.names = names = [name for name in map(tidy, typed) if name]
        if not self.errors and (
            len(names) not in SIZES or len(set(map(name_key, names))) < len(names)
        ):
            raise forms.ValidationError(_("Give three to five different names."))


class TapForm(forms.Form):
    """`what` is the last tap: "undo", "end", "penalty", "passed", "galds 2" or "zole won jani".

    A rondo has each seat's mark, and then those who drew an odd point: "rondo L2L1 2".
    """

    version = forms.IntegerField()
    page = forms.SlugField(max_length=16)
    who = forms.IntegerField(required=False)
    what = forms.CharField(max_length=40)
    confirmed = forms.BooleanField(required=False)
    id = forms.SlugField(max_length=16, required=False)
    size = forms.IntegerField(required=False)

    def tap(self) -> Tap | None:
        """None for what no keypad sends."""
        if not self.is_valid():
            return None
        data = self.cleaned_data
        try:
            what = _meaning(data["what"], () if data["who"] is None else (TableSeat(data["who"]),))
        except ValueError:
            return None
        return Tap(what, data["version"], data["page"], data["confirmed"], data["id"], data["size"])


def _meaning(words: str, who: tuple[TableSeat, ...]) -> SheetEntry | Act:
    match words.split():
        case ["penalty"]:
            return SheetEntry(None, who)
        case ["penalty", seat]:
            return SheetEntry(None, (TableSeat(int(seat)),))
        case ["passed"]:
            return SheetEntry(Contract.PASSED)
        case ["galds", *others]:
            return SheetEntry(
                Contract.GALDS, tuple(sorted([*who, *(TableSeat(int(o)) for o in others)]))
            )
        case ["rondo", marks, *odd]:
            losers = tuple(TableSeat(seat) for seat, mark in enumerate(marks) if mark == LOST)
            drew = tuple(TableSeat(int(seat)) for seat in odd)
            return SheetEntry(Contract.RONDO, losers, marks=marks, odd=drew)
        case [contract, "won" | "lost" as end, margin]:
            return SheetEntry(Contract(contract), who, end == "won", Margin(margin))
    return Act(words)
