"""One entrant's page: their details, their seat in a round, and whether they play on."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.http import player
from tournaments.files.cells import whole_number
from tournaments.models import Tournament
from tournaments.pages import overview
from tournaments.real import entrants, seats
from tournaments.real.forms import EntrantForm, SeatForm
from tournaments.real.views.door import at_desk, posted, to_desk
from tournaments.refusals import RefusedError
from tournaments.rules.seating import MOST_PLAYERS
from tournaments.scores import Naming, Scores


@at_desk
def entrant(request: HttpRequest, tournament: Tournament, pk: int) -> HttpResponse:
    if (status := request.POST.get("status", "")) in entrants.STATUS_ACTS:
        entrants.set_status(tournament, pk, status, player(request))
        return to_desk(tournament)
    scores = overview.scores_of(tournament, Naming.AS_TYPED)
    if (found := scores.players.get(pk)) is None:
        messages.error(request, _("That entrant is no longer on the list."))
        return to_desk(tournament)
    person = found.person
    initial = person._asdict() | {"categories": ", ".join(person.categories)}
    form = EntrantForm(posted(request), initial=initial)
    if form.is_valid():
        entrants.correct(tournament, pk, form.corrections, player(request))
        return to_desk(tournament)
    form.fields["team"].widget.attrs["list"] = "teams"
    asked = whole_number(request.GET.get("round", "")) or 0
    round_number = asked if 0 < asked < tournament.round else tournament.round
    context = {"tournament": tournament, "form": form, "pk": pk, "entrant": found}
    context["teams"] = sorted(set(scores.team_of.values()) - {""})
    context |= _seat_choices(tournament, round_number, pk, scores)
    return render(request, "tournaments/real/entrant.html", context)


@require_POST
@at_desk
def seat(request: HttpRequest, tournament: Tournament, round_number: int, pk: int) -> HttpResponse:
    back = reverse("tournaments:entrant", args=[tournament.code, pk], query={"round": round_number})
    if not (form := SeatForm(request.POST)).is_valid():
        return redirect(back)
    said = form.cleaned_data
    try:
        seats.change(
            tournament,
            min(round_number, tournament.round + 1),
            pk,
            said["how"],
            said["other"] or 0,
            seen=said["seen"],
            by=player(request),
            confirmed=said["confirmed"],
        )
    except seats.WouldClearError as warning:
        context = {"tournament": tournament, "warning": warning, "said": said, "back": back}
        return render(request, "tournaments/real/confirm_seats.html", context)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect(back)
    return to_desk(tournament, round_number)


def _seat_choices(
    tournament: Tournament, round_number: int, pk: int, scores: Scores
) -> dict[str, Any]:
    tables = list(tournament.tables.filter(round=round_number))
    numbers = {one: table.number for table in tables for one in table.players}
    absent = {table.players[seat] for table in tables for seat in table.absent}
    return {
        "round": round_number,
        "rounds": range(1, tournament.round + 1),
        "seen": seats.seating_stamp(tables),
        "own_table": numbers.get(pk),
        "is_no_show": pk in absent,
        "others": [
            (other, own.name, numbers.get(other))
            for other, own in scores.players.items()
            if other != pk and other not in absent and (pk in numbers or other in numbers)
        ],
        "with_room": [t for t in tables if len(t.players) < MOST_PLAYERS and pk not in t.players],
    }
