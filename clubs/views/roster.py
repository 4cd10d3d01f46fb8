"""The roster, as its organisers keep it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.access import Visit
from clubs.events import listing
from clubs.forms import EntryForm, PersonForm
from clubs.models import Claim
from clubs.roster import entries, merging, names
from clubs.roster.entries import Roster
from clubs.views.door import for_organisers, posted_id, show
from tournaments.files.people import Person
from tournaments.real.views.door import posted, reporting_on_page, reporting_to

DOUBLES_SHOWN = 10
EVENTS_SHOWN = 30


@for_organisers
def index(request: HttpRequest, visit: Visit) -> HttpResponse:
    club, form = visit.club, PersonForm(posted(request))
    if form.is_valid():
        with reporting_to(form):
            added = entries.add(club, form.person)
            messages.success(request, _("%(name)s is on the roster.") % {"name": added.name})
            return redirect("clubs:roster", club.code)
    roster = Roster.of(club)
    everyone = roster.kept.values()
    return show(
        request,
        visit,
        "roster",
        form=form,
        current=[entry for entry in everyone if not entry.is_former],
        former=[entry for entry in everyone if entry.is_former],
        to_hide=[entry for entry in everyone if entry.hiding_asked_at],
        claims=Claim.objects.filter(entry__club=club).select_related("entry", "user"),
        doubles=merging.likely_doubles(roster)[:DOUBLES_SHOWN],
    )


@for_organisers
def entry(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    club, roster = visit.club, Roster.of(visit.club)
    if pk not in roster.kept:
        messages.error(request, _("That entry has been merged or removed meanwhile."))
        return redirect("clubs:roster", club.code)
    found = roster.kept[pk]
    initial = found.person._asdict() | {"categories": ", ".join(found.categories)}
    form = EntryForm(posted(request), initial=initial)
    if form.is_valid():
        details = {k: value for k, value in form.corrections.items() if k in Person._fields}
        with reporting_to(form):
            entries.correct(club, pk, details, form.cleaned_data["in_played_stages"])
            return redirect("clubs:roster", club.code)
    form.fields["team"].widget.attrs["list"] = "teams"
    spellings = roster.spellings(found)
    listed_in = entries.entrants_of(spellings).values("tournament")
    return show(
        request,
        visit,
        "entry",
        entry=found,
        form=form,
        teams=sorted({one.team for one in roster.kept.values()} - {""}),
        others=[(one.pk, one.person.in_full) for one in roster.kept.values() if one.pk != pk],
        merged=[roster.entries[own] for own in spellings if own != pk],
        events=listing.events().filter(pk__in=listed_in).reverse()[:EVENTS_SHOWN],
    )


@require_POST
@for_organisers
def merge(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    with reporting_on_page(request):
        if merged := posted_id(request, "undo"):
            merging.unmerge(visit.club, merged)
            messages.success(request, _("They are two entries again."))
        else:
            merging.merge(visit.club, pk, posted_id(request, "other"))
            messages.success(request, _("They are one entry now. You can undo it on this page."))
    return redirect("clubs:entry", visit.club.code, pk)


@require_POST
@for_organisers
def act(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    club, deed = visit.club, request.POST.get("do")
    with reporting_on_page(request):
        if deed in ("hide", "show"):
            names.set_hidden(club, pk, deed == "hide")
        elif deed == "untie":
            names.untie(club, Roster.of(club).require(pk).user_id or 0)
        elif deed == "remove":
            entries.remove(club, pk)
        elif deed == "bring_back":
            entries.correct(club, pk, {"is_former": False})
    return redirect("clubs:roster", club.code)


@require_POST
@for_organisers
def answer_claim(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    with reporting_on_page(request):
        names.answer_claim(visit.club, pk, agrees=request.POST.get("answer") == "yes")
    return redirect("clubs:roster", visit.club.code)
