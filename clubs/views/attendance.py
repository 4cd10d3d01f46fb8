"""Who comes to a real event: signing up from its page, and the list at its door."""

from typing import NamedTuple

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.http import player
from accounts.limits import asker
from clubs.events import listing, sign_ups
from clubs.forms import PersonForm
from clubs.models import Event, RosterEntry, SignUp
from clubs.roster import lists
from clubs.roster.entries import Roster
from clubs.views.door import posted_id, posted_with
from tournaments.files.cells import whole_number
from tournaments.models import Entrant, Tournament
from tournaments.real.views.door import at_desk, posted, reporting_on_page, reporting_to, to_desk

# The ids of the sign-ups that this browser made, and so may take back.
OWN_SIGN_UPS = "club_sign_ups"
MOST_REMEMBERED = 100


class Tick(NamedTuple):
    entry: RosterEntry
    is_ticked: bool
    is_disqualified: bool


@never_cache
def sign_up(request: HttpRequest, code: str) -> HttpResponse:
    event = get_object_or_404(listing.events(), tournament__code=code, tournament__online=False)
    own = request.session.get(OWN_SIGN_UPS, [])
    if gone := posted_id(request, "cancel"):
        event.sign_ups.filter(pk=gone, pk__in=own).delete()
        return redirect(event.tournament)
    if (form := PersonForm(posted(request))).is_valid():
        with reporting_to(form):
            made = sign_ups.sign_up(event, form.person, asker(request))
            request.session[OWN_SIGN_UPS] = [*own, made.pk][-MOST_REMEMBERED:]
            told = _("%(name)s is signed up. Say the name at the door.")
            messages.success(request, told % {"name": made.name})
            return redirect(event.tournament)
    if not form.is_bound:
        return redirect(event.tournament)
    return render(request, "clubs/sign_up.html", {"tournament": event.tournament, "form": form})


@at_desk
def door(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    event, user = _event(tournament), player(request)
    form = PersonForm(posted_with(request, "welcome"))
    if request.method == "POST":
        shown, ticked = (
            _ids(request.POST.get("shown", "").split()),
            _ids(request.POST.getlist("in")),
        )
        with reporting_on_page(request):
            # The page is one form, so that no button of it loses the ticks.
            lists.tick(event, ticked - shown, shown - ticked, user)
            _answer_sign_up(request, event)
            if "save" in request.POST:
                return to_desk(tournament)
        if not form.is_bound:
            return redirect("clubs:door", tournament.code)
    if form.is_valid():
        with reporting_to(form):
            lists.welcome(event, form.person, user)
            messages.success(request, _("%(name)s is on the list.") % {"name": form.person.name})
            return redirect("clubs:door", tournament.code)
    roster = Roster.of(event.club)
    ticks = _ticks(event, roster)
    context = {
        "tournament": tournament,
        "form": form,
        "ticks": ticks,
        "shown": [str(tick.entry.pk) for tick in ticks if tick.is_ticked],
        "sign_ups": [_with_choices(one, roster) for one in event.sign_ups.order_by("name", "pk")],
    }
    # The newcomer's fields may stay empty when another button is pressed.
    form.use_required_attribute = False
    return render(request, "clubs/door.html", context)


def _answer_sign_up(request: HttpRequest, event: Event) -> None:
    if came := posted_id(request, "came"):
        sign_ups.confirm(event, came, posted_id(request, f"who-{came}") or None, player(request))
    elif absent := posted_id(request, "strike"):
        event.sign_ups.filter(pk=absent).delete()


def _event(tournament: Tournament) -> Event:
    if (event := listing.events().filter(pk=tournament.pk).first()) is None:
        raise Http404
    return event


def _ids(texts: list[str]) -> set[int]:
    return set(filter(None, map(whole_number, texts)))


def _ticks(event: Event, roster: Roster) -> list[Tick]:
    listed = lists.listed(event, roster)
    statuses = {pk: {entrant.status for entrant in own} for pk, own in listed.items()}
    return [
        Tick(entry, Entrant.Status.PLAYING in own, Entrant.Status.DISQUALIFIED in own)
        for pk, entry in roster.kept.items()
        if (own := statuses.get(pk, set())) or not entry.is_former
    ]


def _with_choices(one: SignUp, roster: Roster) -> tuple[SignUp, list[tuple[int, str]], int]:
    """With the entries that they may be, and the likeliest, or 0 for a newcomer."""
    person = sign_ups.person_of(one)
    same = roster.roll.same(person)
    near = dict.fromkeys([*filter(None, [same]), *roster.roll.near(person)])
    likely = (pk for pk in near if person in sign_ups.Names([roster.kept[pk].person]))
    return one, [(pk, roster.kept[pk].person.in_full) for pk in near], same or next(likely, 0)
