"""A form acts once, however often it is sent, and a refused one leaves no dead end."""

import time
from collections.abc import Iterator
from contextlib import suppress
from http import HTTPStatus
from http.cookies import SimpleCookie
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.core.cache import caches
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.urls import is_valid_path
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path
from django.utils.http import url_has_allowed_host_and_scheme

# static/site/forms.js adds it. It stays the same until the browser has arrived at another page.
VISIT_FIELD = "page_visit"
# With no script, this tells one showing of a page from the next.
TOKEN_FIELD = "csrfmiddlewaretoken"
ANSWER_KEPT_SECONDS = 120
# If its process is killed, a form counts as under way for this long.
UNDER_WAY_SECONDS = 30
POLL_SECONDS = 0.05
PAGE_KEPT_SECONDS = 3600
LONGEST_PAGE = 300
_UNDER_WAY = "under way"
_KEY = "zole.form_key"


class Answer(NamedTuple):
    url: str
    browser: str
    cookies: SimpleCookie


class OnceMiddleware(MiddlewareMixin):
    """A form that is sent again gets the first one's redirect, and its view does not run.

    It stands outside the sessions, as the answer that a browser missed may hold its login.
    """

    def process_request(self, request: HttpRequest) -> HttpResponseBase | None:
        if not (_is_plain_form(request) and TOKEN_FIELD in request.POST):
            return None
        key, deadline = _fingerprint(request), time.monotonic() + UNDER_WAY_SECONDS
        while not caches["forms"].add(key, _UNDER_WAY, UNDER_WAY_SECONDS):
            if isinstance(answer := caches["forms"].get(key), Answer):
                return _repeated(answer, request)
            if time.monotonic() > deadline:
                break
            time.sleep(POLL_SECONDS)
        request.META[_KEY] = key
        return None

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if key := request.META.get(_KEY):
            if isinstance(response, HttpResponseRedirect):
                answer = Answer(response.url, _browser(request), response.cookies)
                caches["forms"].set(key, answer, ANSWER_KEPT_SECONDS)
            else:
                caches["forms"].delete(key)
        return response


class WayBackMiddleware(MiddlewareMixin):
    """A refused form is shown at the address that it was sent to, which may have no page.

    Whoever opens that address, as a change of language does, is led to the page that has the form.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if _is_plain_form(request) and not isinstance(response, HttpResponseRedirect):
            _note_page(request)
        opens_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
        if opens_page and response.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            page = caches["forms"].get(_page_key(request, request.path))
            return HttpResponseRedirect(page or next(_addresses_above(request.path), "/"))
        return response


def _is_plain_form(request: HttpRequest) -> bool:
    return request.method == "POST" and "HX-Request" not in request.headers


def _digest(*parts: object) -> str:
    """Keyed, as a form may hold a password."""
    return salted_hmac("zolesite.forms", repr(parts), algorithm="sha256").hexdigest()


def _browser(request: HttpRequest) -> str:
    return _digest(request.COOKIES.get(settings.CSRF_COOKIE_NAME))


def _fingerprint(request: HttpRequest) -> str:
    fields = dict(request.POST.lists())
    if request.POST.get(VISIT_FIELD):
        del fields[TOKEN_FIELD]
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            files.append((name, upload.read()))
            upload.seek(0)
    return "form:" + _digest(request.get_full_path(), sorted(fields.items()), files)


def _repeated(answer: Answer, request: HttpRequest) -> HttpResponse:
    response = HttpResponseRedirect(answer.url)
    # Or another site could have its visitor repeat a stranger's form, and take on that login.
    if answer.browser == _browser(request):
        response.cookies = answer.cookies
    return response


def _page_key(request: HttpRequest, path: str) -> str:
    return "page:" + _digest(_browser(request), path)


def _note_page(request: HttpRequest) -> None:
    referrer = request.headers.get("Referer", "")
    if settings.CSRF_COOKIE_NAME not in request.COOKIES or len(referrer) > LONGEST_PAGE:
        return
    with suppress(ValueError, DisallowedHost):
        if url_has_allowed_host_and_scheme(referrer, request.get_host()):
            came_from = urlsplit(referrer).path
            # The form may have stood on an earlier refusal.
            page = caches["forms"].get(_page_key(request, came_from), referrer)
            if urlsplit(page).path != request.path:
                caches["forms"].set(_page_key(request, request.path), page, PAGE_KEPT_SECONDS)


def _addresses_above(path: str) -> Iterator[str]:
    for parent in PurePosixPath(path).parents:
        if is_valid_path(address := f"{parent}/"):
            yield escape_uri_path(address)
