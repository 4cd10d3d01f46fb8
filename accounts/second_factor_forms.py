"""allauth's forms for an authenticator's code, in the site's words."""

from typing import Any

from allauth.core import context
from allauth.mfa.base.forms import AuthenticateForm, ReauthenticateForm
from allauth.mfa.totp.forms import ActivateTOTPForm
from allauth.mfa.totp.internal.auth import SECRET_SESSION_KEY
from django.utils.translation import gettext as _

from accounts.forms import Reworded


class CodeForm(Reworded):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["code"].widget.attrs["inputmode"] = "numeric"

    def labels(self) -> dict[str, str]:
        return {"code": _("Code from the app")}

    def hints(self) -> dict[str, str]:
        return {"code": _("If you do not have your phone, type one of your recovery codes.")}


class LoginForm(CodeForm, AuthenticateForm):  # type: ignore[misc]
    pass


class ConfirmForm(CodeForm, ReauthenticateForm):  # type: ignore[misc]
    pass


class ActivateForm(CodeForm, ActivateTOTPForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """A phone may reload the page while the app is in front, and must get the same secret."""
        shown = context.request.session.get(SECRET_SESSION_KEY)
        super().__init__(*args, **kwargs)
        if shown:
            self.secret = context.request.session[SECRET_SESSION_KEY] = shown

    def hints(self) -> dict[str, str]:
        return {}
