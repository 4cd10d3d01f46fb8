from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.files import cells
from tournaments.files.names import read_names
from tournaments.files.results import MOST_POINTS, Results, read_results, whole_number
from tournaments.forms import FormatForm
from tournaments.models import Tournament

TEXT_FILES = forms.FileInput({"accept": ".csv,.tsv,.txt,text/csv,text/plain"})


class RealTournamentForm(FormatForm):
    class Meta:
        model = Tournament
        fields = ["name", "rounds", "deals", "minutes", "rules", "stakes"]


class NamesForm(forms.Form):
    names = forms.CharField(
        label=_("Names, one on each line"),
        required=False,
        strip=False,
        max_length=cells.SIZE_LIMIT,
        widget=forms.Textarea({"rows": 4}),
    )
    names_file = forms.FileField(label=_("Or a file of names"), required=False, widget=TEXT_FILES)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        try:
            names = read_names(data.get("names", ""))
            names += (
                read_names(cells.read_text(data["names_file"])) if data.get("names_file") else []
            )
        except cells.FileError as error:
            raise forms.ValidationError(list(error.problems)) from None
        if not (names or self.errors):
            raise forms.ValidationError(_("Type some names, or choose a file."))
        return {"names": list({cells.name_key(name): name for name in names}.values())}


class ImportForm(forms.Form):
    results = forms.FileField(label=_("A CSV file of results"), widget=TEXT_FILES)

    def clean_results(self) -> Results:
        try:
            return read_results(cells.read_text(self.cleaned_data["results"]))
        except cells.FileError as error:
            raise forms.ValidationError(list(error.problems)) from None


class EntrantForm(forms.Form):
    name = forms.CharField(label=_("Player"), max_length=cells.NAME_LENGTH)

    def clean_name(self) -> str:
        if not (name := cells.tidy(self.cleaned_data["name"])):
            raise forms.ValidationError(_("Choose another name."))
        return name


class PointsField(forms.IntegerField):
    """Takes "+6" and "−6". A text box, as a phone's number pad may have no minus."""

    widget = forms.TextInput(attrs={"autocomplete": "off"})

    def to_python(self, value: Any) -> int | None:
        if (number := whole_number(value or "")) is None and value:
            raise forms.ValidationError(self.error_messages["invalid"])
        return number


class TotalsForm(forms.Form):
    def __init__(self, data: Any, names: Sequence[str], points: Sequence[int]) -> None:
        super().__init__(data, initial={f"seat{seat}": own for seat, own in enumerate(points)})
        for seat, name in enumerate(names):
            self.fields[f"seat{seat}"] = PointsField(
                label=name, min_value=-MOST_POINTS, max_value=MOST_POINTS
            )

    @property
    def points(self) -> list[int]:
        return [self.cleaned_data[name] for name in self.fields]
