"""What every view of the desk begins with."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.http import player
from accounts.limits import Limit, allow
from tournaments.access import Role, role_of
from tournaments.models import Tournament
from tournaments.pages.views import gone
from tournaments.refusals import RefusedError

# Far above the fastest typist at the grid.
DESK_CHANGES = Limit("desk-changes", count=240, seconds=60)

View = Callable[..., HttpResponse]


def at_desk(view: View) -> View:
    """Gives the view the tournament in place of its code, if the user runs it."""

    @wraps(view)
    @never_cache
    @login_required
    def guarded(request: HttpRequest, code: str, **arguments: Any) -> HttpResponse:
        try:
            tournament = Tournament.objects.get(code=code, online=False)
            if (role := role_of(request.user, tournament)) is Role.STRANGER:
                raise Http404
            if role is Role.BANNED:
                reason = _("The desk is closed to you while you are banned. Its helpers can go on.")
                return _closed(request, tournament, reason, HTTPStatus.FORBIDDEN)
            if request.method == "POST" and not allow(DESK_CHANGES, player(request).pk):
                reason = _("Too many messages at once. Wait a moment.")
                return _closed(request, tournament, reason, HTTPStatus.TOO_MANY_REQUESTS)
            return view(request, tournament, **arguments)
        except Tournament.DoesNotExist:
            # Also if it was deleted while the view waited for its lock.
            return gone(request)

    return guarded


def _closed(request: HttpRequest, tournament: Tournament, reason: str, status: int) -> HttpResponse:
    context = {"tournament": tournament, "reason": reason}
    return render(request, "tournaments/real/closed.html", context, status=status)


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def to_desk(tournament: Tournament, round_number: int = 0) -> HttpResponse:
    query = {"round": round_number} if 0 < round_number < tournament.round else None
    return redirect(reverse("tournaments:desk", args=[tournament.code], query=query))


@contextmanager
def reporting_on_page(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except RefusedError as refusal:
        messages.error(request, str(refusal))


@contextmanager
def reporting_to(form: forms.BaseForm) -> Iterator[None]:
    try:
        yield
    except RefusedError as refusal:
        form.add_error(None, str(refusal))
