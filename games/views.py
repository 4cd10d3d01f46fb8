import time

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.http import player
from accounts.limits import client_address
from games import history, invitation, tables, wording
from games.access import Role, finished_deals, visible_sessions
from games.board import board
from games.board.perspective import Perspective, perspective
from games.engine import Contract
from games.flow.commands import Refusal
from games.flow.state import Stage
from games.tables.join_codes import TooManyGuessesError, find_table
from realtime.viewers import load_viewers


class SetAsideError(Exception):
    pass


@require_safe
@never_cache
def table(request: HttpRequest, code: str) -> HttpResponse:
    if invitation.is_wanted(request, code):
        return invitation.show(request, code)
    try:
        view = _perspective(request, code)
    except TooManyGuessesError:
        problem = str(wording.TOO_MANY_GUESSES)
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
            context = {
                "code": view.code,
                "board": board(view),
                "timing": tables.timing(),
                "phrases": wording.PHRASES,
            }
            return render(request, "games/table.html", context)
    messages.error(request, problem)
    return redirect(settings.LOGIN_REDIRECT_URL)


@require_safe
@never_cache
@login_required
def sheet(request: HttpRequest, session_id: int) -> HttpResponse:
    """By session, not by table: a leaver's page must not show the next company's deals."""
    session = get_object_or_404(visible_sessions(player(request)), pk=session_id)
    whole = history.whole_sheet(session)
    latest = history.with_lines(whole, whole.results[-history.LINES_PER_PAGE :])
    context = {"session": session, "sheet": latest, "is_cut": latest != whole}
    return render(request, "games/whole_sheet.html", context)


@require_safe
@never_cache
@login_required
def previous_deal(request: HttpRequest, session_id: int) -> HttpResponse:
    deals = finished_deals(request.user).filter(session=session_id)
    row = deals.exclude(contract=Contract.PASSED).last()
    if row is None:
        return HttpResponse(_("No deals yet."))
    return render(request, "games/previous_deal.html", {"row": row, **history.as_dealt(row)})


@require_safe
def numbered_deal(request: HttpRequest, session_id: int, number: int) -> HttpResponse:
    """For a table's score sheet, which knows its deals by number only."""
    row = get_object_or_404(finished_deals(request.user), session=session_id, number=number)
    return redirect("games:review", row.pk)


def _perspective(request: HttpRequest, code: str) -> Perspective | None:
    user_id = player(request).pk
    found = find_table(code, user_id, client_address(request))
    if found is None:
        return None
    if (state := tables.state_of(found)).set_aside:
        raise SetAsideError
    viewer = load_viewers([user_id])[user_id]
    return perspective(found.code, state, viewer, tables.timing(), time.time())
