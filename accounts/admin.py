from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.limits import Limit, allow, exhausted
from accounts.nicks import nick_key

FAILED_LOGINS_PER_NICK = Limit("admin-login", count=10, seconds=300)


class LimitedLoginForm(AdminAuthenticationForm):
    """The admin's login does not pass through allauth, so it needs a limit of its own."""

    def clean(self) -> dict[str, Any]:
        key = nick_key(self.cleaned_data.get("username", ""))
        if exhausted(FAILED_LOGINS_PER_NICK, key):
            raise ValidationError(_("Too many tries. Wait a few minutes and try again."))
        try:
            return super().clean()
        except ValidationError:
            allow(FAILED_LOGINS_PER_NICK, key)
            raise


admin.site.login_form = LimitedLoginForm
