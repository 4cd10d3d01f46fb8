"""allauth's forms in the site's words."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.models import EmailAddress
from allauth.core.exceptions import ImmediateHttpResponse
from django import forms
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import mail, nicks
from accounts.limits import Limit, allow, exhausted
from accounts.models import User
from accounts.settings import PASSWORD_MIN_LENGTH
from accounts.validators import validate_nick

WRONG_PASSWORDS = Limit("current-password", count=10, seconds=300)


class Reworded(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        labels, hints = self.labels(), self.hints()
        for name, field in self.fields.items():
            field.label = labels.get(name, field.label)
            field.help_text = hints.get(name, field.help_text)
            field.widget.attrs.pop("placeholder", None)
            field.widget.attrs.update(autocapitalize="none", spellcheck="false")

    def labels(self) -> dict[str, str]:
        return {
            "login": _("Nick"),
            "username": _("Nick"),
            "email": _("E-mail"),
            "password": _("Password"),
            "oldpassword": _("Current password"),
            "password1": _("New password"),
            "password2": _("Password again"),
        }

    def hints(self) -> dict[str, str]:
        return {"password1": _("%(min)d characters or more.") % {"min": PASSWORD_MIN_LENGTH}}


class SignupForm(Reworded, allauth.SignupForm):  # type: ignore[misc]
    field_order = ["username", "password1", "password2", "email"]

    def labels(self) -> dict[str, str]:
        return super().labels() | {"password1": _("Password"), "email": _("E-mail (optional)")}

    def hints(self) -> dict[str, str]:
        lengths = {"min": nicks.MIN_LENGTH, "max": nicks.MAX_LENGTH}
        return super().hints() | {
            "username": _("Your name at the table: %(min)d to %(max)d characters.") % lengths,
            "email": _("Only for resetting a forgotten password."),
        }


class GuestNameForm(forms.Form):
    name = forms.CharField(
        max_length=100,
        label=gettext_lazy("Your name"),
        help_text=gettext_lazy("Anyone can see it in the game's results. A nickname will do."),
        widget=forms.TextInput({"autocomplete": "given-name", "maxlength": nicks.MAX_LENGTH}),
    )

    def clean_name(self) -> str:
        """As a nick, but it need not be free, and spaces are mended."""
        name = "_".join(nicks.normalized(self.cleaned_data["name"]).split())
        validate_nick(name)
        return name


class LoginForm(Reworded, allauth.LoginForm):  # type: ignore[misc]
    pass


class CurrentPassword(forms.Form):
    """For what someone who finds the browser logged in must not do."""

    user: User

    def ask_for_password(self) -> None:
        if self.user.has_usable_password():
            widget = forms.PasswordInput({"autocomplete": "current-password"})
            self.fields["password"] = forms.CharField(
                label=_("Current password"), strip=False, widget=widget
            )

    def clean_password(self) -> None:
        if exhausted(WRONG_PASSWORDS, self.user.pk):
            raise forms.ValidationError(_("Too many tries. Wait a few minutes and try again."))
        if not self.user.check_password(self.cleaned_data["password"]):
            allow(WRONG_PASSWORDS, self.user.pk)
            raise forms.ValidationError(_("This is not your current password."))


class AddEmailForm(Reworded, CurrentPassword, allauth.AddEmailForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.ask_for_password()

    def labels(self) -> dict[str, str]:
        return {"email": _("New e-mail address")}


class RemovalForm(CurrentPassword):
    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data, auto_id="remove_%s")
        self.user = user
        self.ask_for_password()


class ChangePasswordForm(Reworded, allauth.ChangePasswordForm):  # type: ignore[misc]
    pass


class SetPasswordForm(Reworded, allauth.SetPasswordForm):  # type: ignore[misc]
    pass


class ResetPasswordForm(Reworded, allauth.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        """An address that was never confirmed may be a stranger's."""
        email: str = super().clean_email()
        self.users = [user for user in EmailAddress.objects.get_users_for(email) if user.is_active]
        return email

    def save(self, request: HttpRequest, **kwargs: Any) -> str:
        email: str = super().save(request, **kwargs)
        if mail.has_failed(request):
            raise ImmediateHttpResponse(redirect("account_reset_password"))
        return email


class ResetPasswordKeyForm(Reworded, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    pass


class DeleteAccountForm(CurrentPassword):
    """Asks for the password, or for the nick where the account has none."""

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data)
        self.user = user
        self.ask_for_password()
        if not self.fields:
            self.fields["nick"] = forms.CharField(label=_("Type your nick to confirm"))

    def clean_nick(self) -> None:
        if nicks.nick_key(self.cleaned_data["nick"]) != self.user.nick_key:
            raise forms.ValidationError(_("This is not your nick."))
