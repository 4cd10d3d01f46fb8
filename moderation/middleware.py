import secrets
from contextlib import suppress

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from accounts.guests import typed_name
from accounts.limits import client_address
from moderation.detection import evasion, traces
from moderation.detection.collusion.detector import Link

COOKIE = "browser"
AS_GUEST = "lobby:join_as_guest"


def browser_of(request: HttpRequest) -> str | None:
    """It is signed, so that only values of our own making are read."""
    return request.get_signed_cookie(COOKIE, None)


class TraceMiddleware(MiddlewareMixin):
    """Notes the browser and network of whoever can play with people.

    Logging in and sitting down are both POSTs.
    """

    def process_view(self, request: HttpRequest, *view: object) -> None:
        """A guest who has met only computer players is as good as new when they take a name."""
        if not (request.resolver_match and request.resolver_match.view_name == AS_GUEST):
            return
        if (user := request.user).is_authenticated and user.is_guest and not typed_name(user):
            evasion.pass_on_sanctions(user, browser_of(request))

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        user = request.user
        if request.method != "POST" or not user.is_authenticated:
            return response
        if (user.is_guest and not typed_name(user)) or not user.is_active:
            return response
        browser = browser_of(request) or secrets.token_urlsafe()
        response.set_signed_cookie(
            COOKIE,
            browser,
            max_age=traces.KEPT,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        if traces.note(user.pk, Link.BROWSER, browser):
            evasion.judge(user)
        # allauth refuses to name an address that it cannot read.
        with suppress(PermissionDenied, ValueError):
            traces.note(user.pk, Link.NETWORK, traces.network_of(client_address(request)))
        return response
