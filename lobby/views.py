from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import TooManyGuestsError, log_in_as_guest
from accounts.http import player
from accounts.limits import client_address
from games import tables, wording
from games.access import finished_deals
from games.board.chat import ChatRule
from games.engine import Deal
from games.flow.commands import Refusal, RefusedError
from games.models import Table
from games.tables.join_codes import TooManyGuessesError, find_table, read_code
from lobby import matchmaking
from lobby.forms import LENGTHS, STAKES, ComputerGameForm, NewTableForm
from lobby.listing import actions_for, load_listing
from lobby.practice import PRACTICE_DEAL
from ratings.pages.sessions import last_session
from realtime.viewers import viewer_of


@require_safe
@never_cache
@login_required
def index(request: HttpRequest) -> HttpResponse:
    timing, user_id = tables.timing(), player(request).pk
    viewer = viewer_of(player(request))
    context = {
        "listing": load_listing([user_id]).regions(viewer),
        "actions": actions_for(viewer, tables.state_at_own_table(user_id)),
        "last": last_session(user_id),
        "form": NewTableForm(),
        "paces": [(p, label, round(timing.per_decision(p))) for p, label in wording.PACES.items()],
        "lengths": LENGTHS,
        "stakes": STAKES,
        "levels": wording.LEVELS.items(),
        "chat_rule": ChatRule(None),
    }
    return render(request, "lobby/index.html", context)


@require_POST
@login_required
def create(request: HttpRequest) -> HttpResponse:
    form = NewTableForm(request.POST)
    if not form.is_valid():
        return _back(request, " ".join(str(errors[0]) for errors in form.errors.values()))
    return _seat(request, lambda: matchmaking.host(player(request), form.options()))


@require_POST
@login_required
def quick(request: HttpRequest) -> HttpResponse:
    return _seat(request, lambda: matchmaking.quick_game(player(request)))


@require_POST
@login_required
def join(request: HttpRequest, code: str) -> HttpResponse:
    def sit_down() -> Table:
        table = find_table(code, player(request).pk, client_address(request))
        if table is None:
            raise RefusedError(Refusal.TABLE_CLOSED)
        return matchmaking.join(player(request), table)

    return _seat(request, sit_down)


@require_safe
@login_required
def by_code(request: HttpRequest) -> HttpResponse:
    if (code := read_code(request.GET.get("code", ""))) is None:
        return _back(request, _("A table's code has six letters and digits."))
    return redirect("games:table", code)


@require_POST
def play_now(request: HttpRequest) -> HttpResponse:
    return _with_computers(request)


@require_POST
def play_again(request: HttpRequest, deal_id: int) -> HttpResponse:
    row = get_object_or_404(finished_deals(request.user), pk=deal_id)
    return _with_computers(request, row.restore().deal)


def _with_computers(request: HttpRequest, cards: Deal | None = None) -> HttpResponse:
    """Seat anyone with two computer players, a visitor as a guest."""
    form = ComputerGameForm(request.POST)
    if not form.is_valid():
        return _back(request, _("Choose one of the offered levels and seats."))
    newcomer = not request.user.is_authenticated
    try:
        user = log_in_as_guest(request) if newcomer else player(request)
    except TooManyGuestsError:
        return render(request, "429.html", status=429)
    practice = form.cleaned_data["practice"]
    find_seat = partial(
        matchmaking.play_with_computers,
        user,
        form.chosen_level(),
        coached=newcomer or practice,
        cards=PRACTICE_DEAL if practice else cards,
        hand=form.cleaned_data["seat"] or 0,
        warned=form.cleaned_data["warned"],
    )
    return _seat(request, find_seat)


def _seat(request: HttpRequest, find_seat: Callable[[], Table]) -> HttpResponse:
    """Go to the table, or back to the lobby with the reason."""
    try:
        return redirect(find_seat())
    except RefusedError as error:
        problem = str(wording.REFUSALS[error.refusal])
        if error.refusal is Refusal.ALREADY_SEATED and (own := tables.table_of(player(request).pk)):
            messages.info(request, problem)
            return redirect(own)
        return _back(request, problem)
    except TooManyGuessesError:
        return _back(request, str(wording.TOO_MANY_GUESSES))
    except matchmaking.TooManyTablesError:
        return _back(request, _("You have opened too many tables. Try again in a few minutes."))


def _back(request: HttpRequest, problem: str) -> HttpResponse:
    messages.error(request, problem)
    return redirect("lobby:index")
