from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from lobby.models import Friendship
from training.challenges.actions import DAYS, SIZES, Terms
from training.challenges.circles import circle_keeper

NOT_OFFERED = {"invalid_choice": _("That is not among the choices any more. Choose again.")}


def _one_of(numbers: tuple[int, ...], initial: int) -> forms.Field:
    return forms.TypedChoiceField(
        choices=[(number, number) for number in numbers],
        coerce=int,
        initial=initial,
        widget=forms.RadioSelect,
        error_messages=NOT_OFFERED,
    )


def _some_ids() -> forms.Field:
    return forms.TypedMultipleChoiceField(
        coerce=int, required=False, widget=forms.CheckboxSelectMultiple, error_messages=NOT_OFFERED
    )


class ChallengeForm(forms.Form):
    size = _one_of(SIZES, initial=6)
    days = _one_of(DAYS, initial=3)
    friends = _some_ids()
    circles = _some_ids()
    by_link = forms.BooleanField(required=False, initial=True)

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        friends = Friendship.objects.filter(user=user, accepted=True).order_by("friend__nick_key")
        for name, choices in (
            ("friends", friends.values_list("friend", "friend__username")),
            ("circles", circle_keeper().names(user).items()),
        ):
            self.fields[name].choices = list(choices)  # type: ignore[attr-defined]

    def clean(self) -> None:
        if not (self.errors or any(map(self.cleaned_data.get, ("friends", "circles", "by_link")))):
            raise forms.ValidationError(_("Choose whom to challenge, or allow the link."))

    def terms(self) -> Terms:
        chosen = self.cleaned_data
        members = (pk for circle in chosen["circles"] for pk in circle_keeper().members(circle))
        invited = {*chosen["friends"], *members}
        return Terms(chosen["size"], chosen["days"], chosen["by_link"], invited)
