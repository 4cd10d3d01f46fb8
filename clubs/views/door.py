"""What every view of a club begins with."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.limits import Limit, allow, asker
from clubs.access import Visit
from clubs.models import Club
from tournaments.files.cells import whole_number

CHANGES = Limit("club-changes", count=120, seconds=60)

View = Callable[..., HttpResponse]


def in_club(view: View) -> View:
    """Gives the view a `Visit` in place of the club's code, if the user may see the club."""

    @wraps(view)
    @never_cache
    def guarded(request: HttpRequest, code: str, **arguments: Any) -> HttpResponse:
        try:
            visit = Visit.of(request.user, Club.objects.get(code=code))
            if not visit.may_see:
                raise Http404
            if request.method == "POST" and not allow(CHANGES, asker(request)):
                reason = _("Too many messages at once. Wait a moment.")
                return refused(request, visit, reason, HTTPStatus.TOO_MANY_REQUESTS)
            return view(request, visit, **arguments)
        except ObjectDoesNotExist:
            # Also if it was deleted while the view waited for its lock.
            raise Http404 from None

    return guarded


def for_organisers(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, visit: Visit, **arguments: Any) -> HttpResponse:
        if reason := visit.why_not_run:
            return refused(request, visit, reason, HTTPStatus.FORBIDDEN)
        return view(request, visit, **arguments)

    return login_required(in_club(guarded))


def show(request: HttpRequest, visit: Visit, name: str, **context: Any) -> HttpResponse:
    return render(request, f"clubs/{name}.html", {"visit": visit, "club": visit.club, **context})


def refused(request: HttpRequest, visit: Visit, reason: str, status: int) -> HttpResponse:
    response = show(request, visit, "refused", reason=reason)
    response.status_code = status
    return response


def posted_id(request: HttpRequest, name: str) -> int:
    """0 if there is none."""
    return whole_number(request.POST.get(name, "")) or 0


def posted_with(request: HttpRequest, button: str) -> Any:
    """For one of several forms on a page."""
    return request.POST if button in request.POST else None
