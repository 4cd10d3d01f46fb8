from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from moderation.models import TEXT_LENGTH
from moderation.terms import CHARGES


def text_field(label: Any, *, required: bool = True, help_text: Any = "") -> forms.CharField:
    widget = forms.Textarea({"rows": 3})
    return forms.CharField(
        label=label, max_length=TEXT_LENGTH, required=required, widget=widget, help_text=help_text
    )


class ReportForm(forms.Form):
    offence = forms.ChoiceField(
        label=_("What happened?"), choices=CHARGES, widget=forms.RadioSelect
    )
    text = text_field(_("Anything to add? (optional)"), required=False)


class AppealForm(forms.Form):
    text = text_field(
        _("Why is the decision wrong?"), help_text=_("You can appeal each sanction once.")
    )
