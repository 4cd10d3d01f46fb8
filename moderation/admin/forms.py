from datetime import timedelta

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from moderation.casework.actions import Decision
from moderation.forms import text_field
from moderation.models import Case
from moderation.terms import CHARGES, Measure, Offence

VERBS = {
    Measure.DISMISS: _("Dismiss"),
    Measure.WARN: _("Warn"),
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
    # The player's last log entry when the page was drawn, so that nothing is decided twice.
    seen = forms.IntegerField(widget=forms.HiddenInput)

    def decision(self, case: Case) -> Decision:
        data = self.cleaned_data
        measure, offence = Measure(data["measure"]), Offence(data["offence"])
        length = LENGTHS[data["length"]][1]
        return Decision(case.subject_id, measure, offence, data["reason"], length, case)


class OpenCaseForm(forms.Form):
    nick = forms.CharField(label=_("Nick"), max_length=150)
    offence = forms.ChoiceField(label=_("Offence"), choices=CHARGES, initial=Offence.OTHER)

    def clean_nick(self) -> User:
        try:
            return User.objects.get_by_natural_key(self.cleaned_data["nick"])
        except User.DoesNotExist:
            raise ValidationError(_("No player has that nick.")) from None
