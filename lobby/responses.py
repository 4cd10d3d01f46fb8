"""Where a click that asks for a seat leads."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.http import player
from games import tables, wording
from games.flow.commands import Refusal, RefusedError
from games.models import Table
from games.tables.join_codes import TooManyGuessesError, read_code
from lobby.company.friends import CompanyRefusedError
from lobby.matchmaking import TooManyTablesError, table_at_stake


def to_seat(request: HttpRequest, find_seat: Callable[[], Table]) -> HttpResponse:
    """Go to the table, or back with the reason."""
    try:
        return redirect(find_seat())
    except RefusedError as error:
        problem = str(wording.REFUSALS[error.refusal])
        if error.refusal is Refusal.ALREADY_SEATED:
            return _to_own_table(request, problem)
        return to_lobby(request, problem)
    except CompanyRefusedError as refusal:
        return _to_own_table(request, str(refusal))
    except TooManyGuessesError:
        return to_lobby(request, str(wording.TOO_MANY_GUESSES))
    except TooManyTablesError:
        return to_lobby(request, _("You have opened too many tables. Try again in a few minutes."))


def asking_first(request: HttpRequest, bound_for: str = "") -> HttpResponse | None:
    """The question, if a move to the table with that code would close the player's own."""
    own = table_at_stake(player(request))
    if own is None or own.code in (read_code(bound_for), request.POST.get("closes")):
        return None
    return render(request, "lobby/closing.html", {"table": own})


def to_lobby(request: HttpRequest, problem: str) -> HttpResponse:
    messages.error(request, problem)
    return redirect("lobby:index")


def _to_own_table(request: HttpRequest, problem: str) -> HttpResponse:
    if own := tables.table_of(request.user.pk or 0):
        messages.info(request, problem)
        return redirect(own)
    return to_lobby(request, problem)
