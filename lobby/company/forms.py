from django import forms

from lobby.models import Preferences


class PreferencesForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Preferences
        fields = ["inviters", "hides_online"]
        widgets = {"inviters": forms.RadioSelect}


class IdsField(forms.TypedMultipleChoiceField):
    """Whoever uses the ids checks whose they are."""

    def valid_value(self, value: str) -> bool:
        return value.isascii() and value.isdecimal() and len(value) < 19


class InviteForm(forms.Form):
    friend = IdsField(coerce=int)
