from urllib.parse import urlsplit

from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from accounts import second_factor
from accounts.language_cookie import chosen_language

LAST_VISIT = "last_visit"
# Where the account pages find the guest. No header can have this name.
GUEST = "zole.guest"


class LanguageMiddleware(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.LANGUAGE_CODE = chosen_language(request.COOKIES)
        translation.activate(request.LANGUAGE_CODE)


class GuestMiddleware(MiddlewareMixin):
    """Shows a guest to the account pages as a visitor who has not logged in.

    So a guest can sign up or log in, and cannot give the guest account a password or an e-mail.
    """

    def process_view(self, request: HttpRequest, *view: object) -> None:
        match = request.resolver_match
        if match is None or not match.route.startswith("accounts/"):
            return
        if match.url_name != "account_logout" and getattr(request.user, "is_guest", False):
            request.META[GUEST] = request.user
            request.user = AnonymousUser()


class SecondFactorMiddleware(MiddlewareMixin):
    """allauth would let a password alone show the recovery codes, or take the app off."""

    OPEN = ("mfa_index", "mfa_authenticate", "mfa_reauthenticate")

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        name = (request.resolver_match and request.resolver_match.url_name) or ""
        if not name.startswith("mfa_") or name in self.OPEN:
            return None
        if second_factor.app_of(request.user.pk) and not second_factor.is_proved(request):
            return second_factor.ask_for_code(request.path)
        return None


class ExtendLoginMiddleware(MiddlewareMixin):
    """Django extends a login only when its session changes, so each day's first page changes it."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if request.session.accessed and auth.SESSION_KEY in request.session:
            note_visit(request)
        return response


def note_visit(request: HttpRequest) -> None:
    today = timezone.localdate().isoformat()
    if request.session.get(LAST_VISIT) != today:
        request.session[LAST_VISIT] = today


class LostLoginMiddleware(MiddlewareMixin):
    """After a click that needed a login, logging in leads back to the page that was clicked on.

    Django would lead to the click's own address, which has no page.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_htmx = "HX-Request" in request.headers
        if not isinstance(response, HttpResponseRedirect) or not (
            is_htmx or request.method == "POST"
        ):
            return response
        if not response.url.startswith(f"{reverse('account_login')}?next="):
            return response
        page = request.headers.get("Referer", "")
        is_ours = url_has_allowed_host_and_scheme(page, request.get_host())
        path = urlsplit(page).path if is_ours else ""
        login = reverse("account_login", query={"next": path} if path else None)
        if is_htmx:
            return HttpResponse(headers={"HX-Redirect": login})
        return HttpResponseRedirect(login)
