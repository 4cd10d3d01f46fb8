from allauth.socialaccount.forms import SignupForm

from accounts import forms


class NickForm(forms.Reworded, SignupForm):  # type: ignore[misc]
    field_order = ["username", "email"]

    def labels(self) -> dict[str, str]:
        return forms.SignupForm().labels()

    def hints(self) -> dict[str, str]:
        return forms.SignupForm().hints()
