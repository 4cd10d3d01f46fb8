from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.nicks import MAX_LENGTH


class SearchForm(forms.Form):
    q = forms.CharField(
        required=False,
        max_length=MAX_LENGTH,
        error_messages={"max_length": _("No nick is longer than %(limit_value)d characters.")},
    )
