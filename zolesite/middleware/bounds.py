"""Refuses what no page of the site sends, before any work is done on it.

A form still gives each field its own limit and message. These limits are far wider.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from http import HTTPStatus

from django.conf import settings
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

LONGEST_ADDRESS = 4_000
LONGEST_HEADER = 8_000
LONGEST_FIELD = 40_000
# Unicode's own limit for "stream-safe" text. Normalizing a longer run takes quadratic time.
MOST_MARKS = 30
# Above every id, and with room to spare in a database's 64 bits.
LARGEST_NUMBER = 10**15
# Unicode has no combining marks after its first two planes.
_PLANES_END = 0x20000
_HUGE_NUMBER = re.compile("[0-9]{19}")
_ID = re.compile("[0-9]{1,15}")


class BoundsMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponseBase | None:
        if refusal := _fault_of_head(request) or _fault_of_texts(request):
            return _refused(*refusal)
        return None

    def process_view(
        self,
        request: HttpRequest,
        view: Callable[..., HttpResponse],
        args: object,
        kwargs: dict[str, object],
    ) -> None:
        if any(isinstance(value, int) and value > LARGEST_NUMBER for value in kwargs.values()):
            raise Http404
        # Django's admin takes these to the database unchecked.
        if not all(map(_ID.fullmatch, request.POST.getlist(ACTION_CHECKBOX_NAME))):
            raise Http404

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """In a list of ids, as of a multiple choice, Django lets a huge one through to SQLite."""
        if isinstance(error, OverflowError) and any(map(_HUGE_NUMBER.search, _texts(request))):
            return _refused(HTTPStatus.BAD_REQUEST, _("A number is too large."))
        return None


def _refused(status: HTTPStatus, cause: str) -> HttpResponse:
    # With no request, so that the page reads nothing more of it.
    page = render_to_string("site/too_much.html", {"status": status.value, "cause": cause})
    return HttpResponse(page, status=status)


def _fault_of_head(request: HttpRequest) -> tuple[HTTPStatus, str] | None:
    if len(request.path) + len(request.META.get("QUERY_STRING", "")) > LONGEST_ADDRESS:
        return HTTPStatus.REQUEST_URI_TOO_LONG, _("The address is too long.")
    if any(len(value) > LONGEST_HEADER for value in request.headers.values()):
        cause = _("The browser sent too much about itself. Clear this site's cookies.")
        return HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, cause
    # Django would decode the fields with any codec that is named, however slow.
    is_utf8 = (request.encoding or "utf-8").lower() == "utf-8"
    length = str(request.META.get("CONTENT_LENGTH") or "0")
    is_measured = re.fullmatch("[0-9]{1,18}", length) and "Transfer-Encoding" not in request.headers
    if not (is_utf8 and is_measured):
        return HTTPStatus.BAD_REQUEST, _("The site could not understand this request.")
    if int(length) > (settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0):
        cause = _("A form and its files may take 1 MB at most.")
        return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, cause
    return None


def _fault_of_texts(request: HttpRequest) -> tuple[HTTPStatus, str] | None:
    for text in _texts(request):
        if len(text) > LONGEST_FIELD:
            cause = _("A field may hold %(count)d characters at most.") % {"count": LONGEST_FIELD}
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, cause
        if not text.isascii() and _pile_of_marks().search(text):
            return HTTPStatus.BAD_REQUEST, _("The text has too many accents on one letter.")
    return None


def _texts(request: HttpRequest) -> Iterator[str]:
    yield request.path
    yield from request.COOKIES.values()
    for fields in (request.GET, request.POST):
        for name, values in fields.lists():
            yield name
            yield from values


@cache
def _pile_of_marks() -> re.Pattern[str]:
    """Some signs are no marks themselves, and become marks when they are normalized."""
    marks = "".join(
        sign
        for sign in map(chr, range(_PLANES_END))
        if unicodedata.combining(unicodedata.normalize("NFKD", sign)[0])
    )
    # From a run's start only, so that the search itself is linear.
    return re.compile(f"(?<![{marks}])[{marks}]{{{MOST_MARKS + 1}}}")
