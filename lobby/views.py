from datetime import timedelta
from functools import partial

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.forms import GuestNameForm
from accounts.guests import TooManyGuestsError, give_name, log_in_as_guest
from accounts.http import player
from accounts.limits import client_address
from games import invitation, tables, wording
from games.board.chat import ChatRule
from games.flow.commands import Refusal, RefusedError
from games.flow.options import STAKES
from games.models import DealRecord, Table
from games.review.views import linked_deal
from games.tables.join_codes import find_table, read_code
from lobby import matchmaking
from lobby.company.invitations import FRIENDLY_TABLE, refusal_to_invite
from lobby.forms import LENGTHS, ComputerGameForm, NewTableForm
from lobby.listing import actions_for, load_listing
from lobby.responses import asking_first, to_lobby, to_seat
from ratings.pages.sessions import last_session
from realtime.viewers import VISITOR, viewer_of

# After this, the last session is only among the player's own things.
JUST_PLAYED = timedelta(hours=3)


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        listing = load_listing([VISITOR.user_id]).regions(VISITOR)
        if "HX-Request" in request.headers:
            return render(request, "lobby/visitor_lists.html", {"listing": listing})
        return render(request, "lobby/visitor.html", {"listing": listing})
    timing, user_id = tables.timing(), player(request).pk
    viewer, own_table = viewer_of(player(request)), tables.state_at_own_table(user_id)
    may_invite = not refusal_to_invite(viewer, own_table)
    context = {
        "listing": load_listing([user_id]).regions(viewer, may_invite=may_invite),
        "actions": actions_for(viewer, own_table),
        "may_invite": may_invite,
        "last": last_session(user_id, within=JUST_PLAYED),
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
        return to_lobby(request, " ".join(str(errors[0]) for errors in form.errors.values()))
    return to_seat(request, lambda: matchmaking.host(player(request), form.options()))


@require_POST
@login_required
def with_friends(request: HttpRequest) -> HttpResponse:
    return to_seat(request, lambda: matchmaking.host(player(request), FRIENDLY_TABLE))


@require_POST
@login_required
def quick(request: HttpRequest) -> HttpResponse:
    return asking_first(request) or to_seat(
        request, lambda: matchmaking.quick_game(player(request))
    )


@require_POST
@login_required
def join(request: HttpRequest, code: str) -> HttpResponse:
    def sit_down() -> Table:
        table = find_table(code, player(request).pk, client_address(request))
        if table is None:
            raise RefusedError(Refusal.TABLE_CLOSED)
        return matchmaking.join(player(request), table)

    return asking_first(request, code) or to_seat(request, sit_down)


@require_POST
def join_as_guest(request: HttpRequest, code: str) -> HttpResponse:
    if request.user.is_authenticated and not request.user.is_guest:
        return join(request, code)
    form = GuestNameForm(request.POST)
    if not (invitation.may_join_as_guest(request, code) and form.is_valid()):
        return invitation.show(request, code, form)
    if request.user.is_authenticated:
        give_name(player(request), form.cleaned_data["name"])
    else:
        try:
            log_in_as_guest(request, form.cleaned_data["name"])
        except TooManyGuestsError:
            return render(request, "429.html", status=429)
    return join(request, code)


@require_safe
def by_code(request: HttpRequest) -> HttpResponse:
    if (code := read_code(request.GET.get("code", ""))) is None:
        return to_lobby(request, _("A table's code has six letters and digits."))
    return redirect("games:table", code)


@require_POST
def play_now(request: HttpRequest) -> HttpResponse:
    return _with_computers(request)


@require_POST
def play_again(request: HttpRequest, deal_id: int) -> HttpResponse:
    return _with_computers(request, linked_deal(request, deal_id))


def _with_computers(request: HttpRequest, original: DealRecord | None = None) -> HttpResponse:
    """Seat anyone with two computer players, a visitor as a guest."""
    form = ComputerGameForm(request.POST)
    if not form.is_valid():
        return to_lobby(request, _("Choose one of the offered levels and seats."))
    newcomer = not request.user.is_authenticated
    try:
        user = log_in_as_guest(request) if newcomer else player(request)
    except TooManyGuestsError:
        return render(request, "429.html", status=429)
    find_seat = partial(
        matchmaking.play_with_computers,
        user,
        form.chosen_level(),
        coached=newcomer or form.cleaned_data["coached"],
        cards=original,
        hand=form.cleaned_data["seat"] or 0,
        warned=form.cleaned_data["warned"],
    )
    return to_seat(request, find_seat)
