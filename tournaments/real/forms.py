from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.nicks import nick_key
from tournaments.files import cells
from tournaments.files.people import MOST_CATEGORIES, Person, split_categories
from tournaments.files.results import MOST_POINTS, MOST_ZOLES, NO_SHOW_MARKS
from tournaments.files.sources import Source
from tournaments.forms import FormatForm
from tournaments.models import Tournament
from tournaments.real.results import Totals

# Of 1,000 names. A longer list comes as a file.
PASTED_LENGTH = 40_000
FILES = forms.FileInput({"accept": ".xlsx,.xls,.ods,.csv,.tsv,.txt,text/csv,text/plain"})


class CorrectionsMixin(forms.BaseForm):
    """Its page carries what it showed, so that two people's corrections do not undo each other."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.show_hidden_initial = True

    @property
    def corrections(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


class RealTournamentForm(FormatForm):
    class Meta:
        model = Tournament
        fields = [
            *("name", "starts_at", "venue", "rounds", "deals", "minutes"),
            *("rules", "stakes", "leftover", "teams_apart"),
        ]
        labels = {"starts_at": _("Date and time")}
        widgets = {"starts_at": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["starts_at"] = self.instance.starts_at.replace(second=0, microsecond=0)
        self.fields["starts_at"].required = self.fields["leftover"].required = False

    def clean_starts_at(self) -> Any:
        start = self.cleaned_data["starts_at"] or self.instance.starts_at
        if abs(start.year - timezone.now().year) > 100:
            raise forms.ValidationError(_("Check the year."))
        return start

    def clean_leftover(self) -> str:
        return str(self.cleaned_data["leftover"] or self.instance.leftover)

    def clean_venue(self) -> str:
        return cells.tidy(self.cleaned_data["venue"])


class TermsForm(CorrectionsMixin, RealTournamentForm):
    pass


class HelperForm(forms.Form):
    nick = forms.CharField(label=_("A helper's nick"), max_length=40)

    def clean_nick(self) -> User:
        members = User.objects.filter(is_active=True, is_guest=False)
        if (found := members.filter(nick_key=nick_key(self.cleaned_data["nick"])).first()) is None:
            raise forms.ValidationError(_("No member has that nick. A helper needs an account."))
        return found


class NamesForm(forms.Form):
    names = forms.CharField(
        label=_("Names, one on each line"),
        required=False,
        strip=False,
        max_length=PASTED_LENGTH,
        widget=forms.Textarea({"rows": 4}),
    )
    names_file = forms.FileField(label=_("Or a file of names"), required=False, widget=FILES)

    def clean(self) -> None:
        typed, file = (
            self.cleaned_data.get("names", "").strip(),
            self.cleaned_data.get("names_file"),
        )
        if typed and file:
            raise forms.ValidationError(_("Add the typed names and the file one after the other."))
        if not (typed or file or self.errors):
            raise forms.ValidationError(_("Type some names, or choose a file."))

    def source(self) -> Source:
        """Raises FileError."""
        file = self.cleaned_data["names_file"]
        return Source.of(file) if file else Source(self.cleaned_data["names"].encode("utf-8-sig"))


class ImportForm(forms.Form):
    results = forms.FileField(label=_("A file of results"), widget=FILES)

    def source(self) -> Source:
        """Raises FileError."""
        return Source.of(self.cleaned_data["results"])


class TidyField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return cells.tidy(super().to_python(value) or "")


class EntrantForm(CorrectionsMixin, forms.Form):
    name = TidyField(label=_("Name and surname"), max_length=cells.NAME_LENGTH)
    town = TidyField(label=_("Town"), max_length=cells.DETAIL_LENGTH, required=False)
    team = TidyField(label=_("Team"), max_length=cells.DETAIL_LENGTH, required=False)
    categories = TidyField(
        label=_("Categories"),
        max_length=MOST_CATEGORIES * (cells.DETAIL_LENGTH + 2),
        required=False,
        help_text=_("With commas between them, such as: Women, Seniors"),
    )

    def clean_categories(self) -> tuple[str, ...]:
        categories = split_categories(self.cleaned_data["categories"])
        if problem := Person("-", categories=categories).problem():
            raise forms.ValidationError(problem.capitalize())
        return categories


class SeatForm(forms.Form):
    how = forms.ChoiceField(choices=[(one, one) for one in ("swap", "move", "no_show", "came")])
    other = forms.IntegerField(required=False, min_value=1, max_value=2**31 - 1)
    seen = forms.CharField(max_length=40)
    confirmed = forms.BooleanField(required=False)


class WholeNumberField(forms.IntegerField):
    """Takes "+6" and "−6". Its box is for text, as a phone's number pad may have no minus."""

    def to_python(self, value: Any) -> int | None:
        if (number := cells.whole_number(value or "")) is None and (value or "").strip():
            raise forms.ValidationError(self.error_messages["invalid"])
        return number


class TotalsForm(forms.Form):
    """A table's points and zoles by seat, and the stamps of what its page showed."""

    seats = forms.CharField(max_length=120, required=False)
    seen = forms.CharField(max_length=120, required=False)

    def __init__(self, data: Any, names: Sequence[str]) -> None:
        super().__init__(data)
        self.absent = [
            seat
            for seat in range(len(names))
            if data.get(f"seat{seat}", "").strip().casefold() in NO_SHOW_MARKS
        ]
        self.names = names
        for seat in self._present():
            self.fields[f"seat{seat}"] = WholeNumberField(
                label=names[seat],
                min_value=-MOST_POINTS,
                max_value=MOST_POINTS,
                error_messages={"required": _("everyone needs points, or x for a no-show.")},
            )
            self.fields[f"zoles{seat}"] = WholeNumberField(
                label=names[seat], min_value=0, max_value=MOST_ZOLES, required=False
            )

    def _present(self) -> Iterator[int]:
        return (seat for seat in range(len(self.names)) if seat not in self.absent)

    @property
    def problem(self) -> str:
        return next(f"{field.label}: {field.errors[0]}" for field in self if field.errors)

    @property
    def totals(self) -> Totals:
        def column(name: str) -> list[int]:
            return [self.cleaned_data.get(f"{name}{seat}") or 0 for seat in range(len(self.names))]

        return Totals.typed(column("seat"), self.absent, column("zoles"))
