import secrets
from contextlib import suppress

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from accounts.limits import client_address
from moderation.detection import evasion, traces
from moderation.detection.collusion.detector import Link

COOKIE = "browser"


class TraceMiddleware(MiddlewareMixin):
    """Notes a member's browser and network. Logging in and sitting down are both POSTs."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        user = request.user
        if request.method != "POST" or not user.is_authenticated:
            return response
        if user.is_guest or not user.is_active:
            return response
        # Signed, so that only values of our own making are read.
        browser = request.get_signed_cookie(COOKIE, None) or secrets.token_urlsafe()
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
