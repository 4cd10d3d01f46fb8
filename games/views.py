import time

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.http import player
from accounts.limits import client_address
from games import history, tables, wording
from games.access import Role, finished_deals
from games.board import board
from games.board.perspective import Perspective, perspective
from games.engine import Contract
from games.flow.commands import Refusal
from games.flow.state import Stage
from games.models import Session
from games.tables.join_codes import TooManyGuessesError, find_table
from realtime.viewers import load_viewers


class SetAsideError(Exception):
    pass


@require_safe
@never_cache
def table(request: HttpRequest, code: str) -> HttpResponse:
    if not request.user.is_authenticated:
        # An invitation's link may be someone's first sight of the site.
        messages.info(request, _("A Zole table is waiting. Log in or sign up to go to it."))
        return redirect_to_login(request.get_full_path())
    try:
        view = _perspective(request, code)
    except TooManyGuessesError:
        problem = str(wording.TOO_MANY_GUESSES)
    except tables.NewerFormatError:
        # The browser asks again by itself, and soon reaches a process of the later release.
        response = render(request, "games/updating.html", status=503)
        response["Refresh"] = response["Retry-After"] = "2"
        return response
    except SetAsideError:
        problem = _(
            "A fault of ours has closed that table. Its finished deals count, and nobody is blamed."
        )
    else:
        if view is None:
            problem = _("There is no table with that code.")
        elif view.stage is Stage.CLOSED and view.role is not Role.DEPARTED:
            problem = str(wording.REFUSALS[Refusal.TABLE_CLOSED])
        elif view.role is Role.SHUT_OUT:
            problem = _("That table is private, and all its seats are taken.")
        else:
            trick_ms = round(tables.timing().trick * 1000)
            context = {
                "code": view.code,
                "seats": view.options.seats,
                "board": board(view),
                "trick_ms": trick_ms,
            }
            return render(request, "games/table.html", context)
    messages.error(request, problem)
    return redirect(settings.LOGIN_REDIRECT_URL)


@require_safe
@never_cache
@login_required
def sheet(request: HttpRequest, code: str) -> HttpResponse:
    view = _open_perspective(request, code)
    session = Session.objects.filter(pk=view.session_id or 0).first()
    if session is None:
        return HttpResponse(_("No deals yet."))
    whole = history.whole_sheet(session)
    latest = history.with_lines(whole, whole.results[-history.LINES_PER_PAGE :])
    context = {"session": session, "sheet": latest, "is_cut": latest != whole}
    return render(request, "games/whole_sheet.html", context)


@require_safe
@never_cache
@login_required
def previous_deal(request: HttpRequest, code: str) -> HttpResponse:
    view = _open_perspective(request, code)
    deals = finished_deals(request.user).filter(session=view.session_id or 0)
    row = deals.exclude(contract=Contract.PASSED).last()
    if row is None:
        return HttpResponse(_("No deals yet."))
    return render(request, "games/previous_deal.html", {"row": row, **history.as_dealt(row)})


def _perspective(request: HttpRequest, code: str) -> Perspective | None:
    user_id = player(request).pk
    found = find_table(code, user_id, client_address(request))
    if found is None:
        return None
    if (state := tables.state_of(found)).set_aside:
        raise SetAsideError
    viewer = load_viewers([user_id])[user_id]
    return perspective(found.code, state, viewer, tables.timing(), time.time())


def _open_perspective(request: HttpRequest, code: str) -> Perspective:
    try:
        view = _perspective(request, code)
    except (TooManyGuessesError, SetAsideError, tables.NewerFormatError):
        raise Http404 from None
    if view is None or view.role is Role.SHUT_OUT:
        raise Http404
    return view
