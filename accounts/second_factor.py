"""An authenticator app: who has one, and whether this login has shown its code.

allauth asks for the code at login. A login that is older than the app has never been asked, so
the session notes which app it has proved.
"""

import segno
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User

PROVED = "second_factor"


class Adapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultMFAAdapter.error_messages,
        "incorrect_code": _("That code is wrong or used. Wait for the app's next one."),
    }

    def get_totp_label(self, user: User) -> str:
        return user.username

    def build_totp_svg(self, url: str) -> str:
        return segno.make(url).svg_inline(omitsize=True, light="#fff")


def app_of(user_id: int | None) -> int | None:
    apps = Authenticator.objects.filter(user=user_id, type=Authenticator.Type.TOTP)
    found: int | None = apps.values_list("pk", flat=True).first()
    return found


def note_proof(request: HttpRequest, user: User) -> None:
    request.session[PROVED] = app_of(user.pk)


def is_proved(request: HttpRequest) -> bool:
    app = app_of(request.user.pk)
    return app is not None and request.session.get(PROVED) == app


def ask_for_code(bound_for: str) -> HttpResponse:
    return redirect(reverse("mfa_reauthenticate", query={"next": bound_for}))


def remove(user: User) -> bool:
    """With its recovery codes. Says whether there was one."""
    return bool(Authenticator.objects.filter(user=user).delete()[0])
