from datetime import timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from moderation.casework import removal
from moderation.casework.actions import Decision
from moderation.forms import text_field
from moderation.models import Case
from moderation.terms import CHARGES, Measure, Offence

VERBS = {
    Measure.DISMISS: _("Dismiss"),
    Measure.WARN: _("Warn"),
    Measure.REMOVE: _("Remove the lines"),
    Measure.MUTE: _("Mute"),
    Measure.BAN: _("Ban"),
    Measure.ANNUL: _("Annul the rating"),
    Measure.BAN_AND_ANNUL: _("Ban and annul"),
}
LENGTHS = {
    "1h": (_("1 hour"), timedelta(hours=1)),
    "1d": (_("1 day"), timedelta(days=1)),
    "3d": (_("3 days"), timedelta(days=3)),
    "7d": (_("7 days"), timedelta(days=7)),
    "30d": (_("30 days"), timedelta(days=30)),
    "permanent": (_("Permanent"), None),
}


class ReasonForm(forms.Form):
    reason = text_field(
        _("Reason"),
        help_text=_(
            "The player will read it, unless you dismiss the case. Do not name who reported."
        ),
    )


class DecisionForm(ReasonForm):
    measure = forms.ChoiceField(choices=list(VERBS.items()))
    offence = forms.ChoiceField(label=_("Offence"), choices=CHARGES)
    length = forms.ChoiceField(
        label=_("Length of a mute or ban"),
        choices=[(key, label) for key, (label, _length) in LENGTHS.items()],
        initial="1d",
    )
    accomplices = forms.CharField(
        label=_("Accomplices"),
        help_text=_("Nicks, with spaces between. An annulment refunds them nothing."),
        required=False,
        max_length=500,
    )
    lines = forms.TypedMultipleChoiceField(
        label=_("Chat lines to remove"),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    seen = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, case: Case, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.case, self.removable = case, removal.removable(case)
        lines = self.fields["lines"]
        assert isinstance(lines, forms.ChoiceField)
        lines.choices = [(line.pk, line.typed) for line in self.removable]

    def clean_accomplices(self) -> frozenset[int]:
        found = set()
        for nick in self.cleaned_data["accomplices"].replace(",", " ").split():
            try:
                found.add(User.objects.get_by_natural_key(nick).pk)
            except User.DoesNotExist:
                message = _("No player has the nick %(nick)s.")
                raise ValidationError(message, params={"nick": nick}) from None
        return frozenset(found)

    def clean_lines(self) -> frozenset[int]:
        measure, lines = self.cleaned_data.get("measure"), self.cleaned_data["lines"]
        if measure == Measure.REMOVE and not lines:
            raise ValidationError(_("Tick the lines to remove."))
        return frozenset(() if measure == Measure.DISMISS else lines)

    def decision(self) -> Decision:
        data = self.cleaned_data
        return Decision(
            self.case.subject_id,
            Measure(data["measure"]),
            Offence(data["offence"]),
            data["reason"],
            LENGTHS[data["length"]][1],
            self.case,
            data["accomplices"],
            data["lines"],
            data["seen"],
        )


class OpenCaseForm(forms.Form):
    nick = forms.CharField(label=_("Nick"), max_length=150)
    offence = forms.ChoiceField(label=_("Offence"), choices=CHARGES, initial=Offence.OTHER)

    def clean_nick(self) -> User:
        try:
            return User.objects.get_by_natural_key(self.cleaned_data["nick"])
        except User.DoesNotExist:
            raise ValidationError(_("No player has that nick.")) from None
