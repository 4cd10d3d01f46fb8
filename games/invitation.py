"""What a table's link shows someone who has no account, and a messenger that previews it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from accounts.forms import GuestNameForm
from accounts.guests import typed_name
from accounts.limits import client_address
from games import tables, wording
from games.engine import Rules
from games.flow.state import Stage, TableState, Unrated
from games.offers import Vacancy, refusal_to_join
from games.tables.join_codes import TooManyGuessesError, find_table
from realtime.viewers import VISITOR, viewer_of

_RULES = {
    Rules.P: _("With pules"),
    Rules.PM: _("With pules and mazā zole"),
    Rules.G: _("With galds"),
    Rules.GM: _("With galds and mazā zole"),
    Rules.ZM: _("Šerpā zole"),
    Rules.R: _("Rondo"),
}


def is_wanted(request: HttpRequest, code: str) -> bool:
    """A guest who could sit down here gives a name first."""
    user = request.user
    if not user.is_authenticated:
        return True
    return user.is_guest and not typed_name(user) and may_join_as_guest(request, code)


def may_join_as_guest(request: HttpRequest, code: str) -> bool:
    try:
        return _has_seat(request, code, _state(request, code))
    except TooManyGuessesError:
        return False


def show(request: HttpRequest, code: str, form: GuestNameForm | None = None) -> HttpResponse:
    context: dict[str, object] = {"code": code.upper(), "is_invitation": True}
    try:
        state = _state(request, code)
    except TooManyGuessesError:
        return render(request, "429.html", status=429)
    # As for members, a private table whose game has begun tells nothing of itself.
    if state and state.stage is not Stage.CLOSED and (state.room or not state.options.private):
        names = [who.name for who in (*state.people, *state.queue) if not who.departure]
        # A seat that a computer player only holds says nothing of the game to come.
        is_held = state.options.computers_give_way and state.ratings.unrated is Unrated.COMPUTER
        unrated = None if is_held else state.ratings.unrated
        context |= {
            "names": names,
            "room": state.room,
            "is_reserved": 0 < state.room <= len(Vacancy.at(code, state).expected),
            "options": state.options.public,
            "rules": _RULES[state.options.rules],
            "seconds": round(tables.timing().per_decision(state.options.pace)),
            "why_unrated": unrated and wording.UNRATED[unrated],
            "form": (form or GuestNameForm()) if _has_seat(request, code, state) else None,
        }
    response = render(request, "games/invitation.html", context)
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response


def _state(request: HttpRequest, code: str) -> TableState | None:
    table = find_table(code, request.user.pk, client_address(request))
    return tables.state_of(table) if table else None


def _has_seat(request: HttpRequest, code: str, state: TableState | None) -> bool:
    viewer = viewer_of(request.user) if request.user.is_authenticated else VISITOR
    return state is not None and not refusal_to_join(viewer, Vacancy.at(code.upper(), state))
