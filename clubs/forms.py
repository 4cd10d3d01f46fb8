from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from accounts.wordfilter import masked
from clubs.models import Announcement, Club, Event, Season
from tournaments.files import cells
from tournaments.files.people import Person, has_contact
from tournaments.forms import FormatForm
from tournaments.models import Series, Tournament
from tournaments.online.forms import OnlineTournamentForm
from tournaments.real.forms import CorrectionsMixin, EntrantForm, RealTournamentForm, TidyField
from tournaments.rules.seasons import Way

WHEN = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
CHOOSE = ("", "…")


class TitleField(TidyField):
    """A name that lists and notifications carry, so swearing is refused and not starred out."""

    def validate(self, value: str) -> None:
        super().validate(value)
        if masked(value) != value:
            raise forms.ValidationError(_("Choose another name."))


class StarredField(TidyField):
    def clean(self, value: Any) -> str:
        return masked(super().clean(value))


class ProseField(forms.CharField):
    def clean(self, value: Any) -> str:
        return masked(super().clean(value))


class StartField(forms.DateTimeField):
    widget = WHEN

    def validate(self, value: datetime) -> None:
        super().validate(value)
        if abs(value.year - timezone.now().year) > 100:
            raise forms.ValidationError(_("Check the year."))


class ClubForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Club
        fields = ["name", "town", "description", "joining", "listed"]
        field_classes = {"name": TitleField, "town": StarredField, "description": ProseField}
        widgets = {"description": forms.Textarea({"rows": 4}), "joining": forms.RadioSelect}
        help_texts = {
            "description": _("When and where you meet, and how to reach you. Anyone can read it."),
            "listed": _("Otherwise only those who have the link find it."),
        }


class ClubCorrectionForm(CorrectionsMixin, ClubForm):
    pass


class AnnouncementForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Announcement
        fields = ["text"]
        field_classes = {"text": ProseField}
        widgets = {"text": forms.Textarea({"rows": 3})}


class PersonForm(forms.Form):
    name = TidyField(label=_("Name and surname"), max_length=cells.NAME_LENGTH)
    town = TidyField(label=_("Town"), max_length=cells.DETAIL_LENGTH, required=False)

    def clean(self) -> None:
        if any(map(has_contact, self.cleaned_data.values())):
            raise forms.ValidationError(_("Leave out phone numbers and e-mail addresses."))

    @property
    def person(self) -> Person:
        return Person(self.cleaned_data["name"], self.cleaned_data["town"])


class EntryForm(EntrantForm):
    in_played_stages = forms.BooleanField(
        label=_("Use this team and these categories in the running season's played stages too"),
        required=False,
    )


class NameChoiceForm(forms.Form):
    entry = forms.TypedChoiceField(label=_("Name and surname"), coerce=int)

    def __init__(self, data: Any, names: Mapping[int, str], **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["entry"].choices = [CHOOSE, *names.items()]  # type: ignore[attr-defined]


class SeasonForm(forms.ModelForm):  # type: ignore[type-arg]
    points = forms.CharField(
        label=_("Points for the places"),
        required=False,
        max_length=6 * cells.MOST_ENTRANTS,
        help_text=_("Only if you chose points for the place. From first place down: 25, 20, 18"),
    )
    field_order = ["name", "best", "way", "points"]

    class Meta:
        model = Season
        fields = ["name", "best", "way"]
        field_classes = {"name": TitleField}
        widgets = {"way": forms.RadioSelect}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["points"] = ", ".join(map(str, self.instance.place_points))

    def clean_points(self) -> list[int]:
        if self.cleaned_data.get("way") == Way.PLACE_POINTS:
            try:
                self.instance.place_points = list(cells.place_points(self.cleaned_data["points"]))
            except cells.FileError as error:
                raise forms.ValidationError(str(error)) from None
        return list(self.instance.place_points)


class SeasonCorrectionForm(CorrectionsMixin, SeasonForm):
    @property
    def corrections(self) -> dict[str, Any]:
        terms = super().corrections
        if terms.pop("points", None) is not None or "way" in terms:
            terms["place_points"] = self.cleaned_data["points"]
        return terms


class PastStageForm(forms.ModelForm):  # type: ignore[type-arg]
    """With the terms that no file has, as the next stage will carry them."""

    starts_at = StartField(label=_("When was it played?"))

    class Meta:
        model = Tournament
        fields = ["name", "starts_at", "venue", "deals", "minutes", "rules"]
        field_classes = {"name": TitleField, "venue": TidyField}


class AdoptionForm(forms.Form):
    tournament = forms.ModelChoiceField(
        Tournament.objects.none(),
        to_field_name="code",
        label=_("Tournament's name"),
        empty_label="…",
    )

    def __init__(self, data: Any, choices: QuerySet[Tournament]) -> None:
        super().__init__(data)
        field: Any = self.fields["tournament"]
        field.queryset = choices
        field.label_from_instance = lambda one: (
            f"{timezone.localtime(one.starts_at):%d.%m.%Y} · {one.name}"
        )


class EventForm(forms.Form):
    """What a club adds to a tournament."""

    season = forms.ModelChoiceField(
        Season.objects.none(), label=_("A stage of the season"), required=False, empty_label="–"
    )
    town = StarredField(label=_("Town"), max_length=cells.DETAIL_LENGTH, required=False)
    takes_sign_ups = forms.BooleanField(label=_("People can sign up on its page"), required=False)
    places = forms.IntegerField(
        label=_("Places in the hall"),
        required=False,
        min_value=3,
        max_value=cells.MOST_ENTRANTS,
        help_text=_("Signing up stops when they are taken. Leave it empty for no limit."),
    )

    def __init__(self, data: Any, club: Club, online: bool, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        seasons = club.seasons.filter(finished=False) | club.seasons.filter(pk=initial["season"])
        self.fields["season"].queryset = seasons.order_by("-pk")  # type: ignore[attr-defined]
        for name in ("town", "takes_sign_ups", "places") if online else ():
            del self.fields[name]


class EventCorrectionForm(CorrectionsMixin, EventForm):
    name = TitleField(label=_("Tournament's name"), max_length=60)
    starts_at = StartField(label=_("Date and time"))
    venue = TidyField(label=_("Venue"), max_length=80, required=False)
    field_order = ["name", "starts_at", "venue", "town", "takes_sign_ups", "places", "season"]

    def __init__(self, data: Any, event: Event) -> None:
        tournament = self.tournament = event.tournament
        initial = {name: getattr(event, name) for name in ("town", "takes_sign_ups", "places")}
        initial |= {"season": event.season_id, "name": tournament.name, "venue": tournament.venue}
        initial["starts_at"] = tournament.starts_at.replace(second=0, microsecond=0)
        super().__init__(data, event.club, tournament.online, initial)
        if tournament.online:
            del self.fields["venue"]
            if tournament.stage != Tournament.Stage.PLANNED or tournament.series_id:
                del self.fields["starts_at"]

    def clean_starts_at(self) -> datetime:
        start: datetime = self.cleaned_data["starts_at"]
        if self.tournament.online and "starts_at" in self.changed_data and start < timezone.now():
            raise forms.ValidationError(_("That time has passed."))
        return start


class RealEventForm(RealTournamentForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A date must be chosen, as the calendar and the members will rely on it.
        self.initial["starts_at"] = None
        self.fields["starts_at"].required = True


class OnlineEventForm(OnlineTournamentForm):
    class Meta(OnlineTournamentForm.Meta):
        fields = [
            *(name for name in OnlineTournamentForm.Meta.fields if name != "public"),
            "members_only",
        ]


class EveningForm(FormatForm):
    weekday = forms.TypedChoiceField(label=_("Day of the week"), choices=WEEKDAYS, coerce=int)

    class Meta:
        model = Series
        fields = [
            *("name", "weekday", "time", "rounds", "deals", "minutes"),
            *("rules", "stakes", "pace", "rated", "members_only"),
        ]
        widgets = {"time": forms.TimeInput({"type": "time"}, "%H:%M")}
