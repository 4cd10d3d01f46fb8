from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin

from accounts.language_cookie import chosen_language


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
            request.user = AnonymousUser()
