"""The list of clubs, and a club's own page."""

from copy import copy

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.http import player
from accounts.models import Owner
from clubs import running
from clubs.access import Visit
from clubs.events import evenings, listing
from clubs.forms import AnnouncementForm, ClubCorrectionForm, ClubForm
from clubs.models import Claim, Club, Membership
from clubs.seasons import honours
from clubs.views.calendar import feed_links
from clubs.views.door import for_organisers, in_club, posted_id, show
from tournaments.models import Tournament
from tournaments.real.views.door import posted, reporting_on_page, reporting_to
from tournaments.refusals import RefusedError

CLUBS_A_PAGE = 50
COMING_SHOWN = 20
PAST_A_PAGE = 10
ANNOUNCEMENTS_SHOWN = 10


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    size = Count("memberships", filter=Q(memberships__role__in=Membership.MEMBERS))
    clubs = Club.objects.listed().annotate(size=size).order_by("-size", "pk")
    own = Membership.objects.filter(user=request.user.pk or 0).exclude(role=Membership.Role.REMOVED)
    context = {
        "page": Paginator(clubs, CLUBS_A_PAGE).get_page(request.GET.get("page")),
        "own": own.select_related("club").order_by("since"),
    }
    return render(request, "clubs/index.html", context)


@login_required
def new(request: HttpRequest) -> HttpResponse:
    form = ClubForm(posted(request))
    if form.is_valid():
        with reporting_to(form):
            return redirect(running.found(form.instance, player(request)))
    return render(request, "clubs/new.html", {"form": form})


@require_safe
@in_club
def page(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _page(request, visit, AnnouncementForm())


@require_POST
@for_organisers
def announce(request: HttpRequest, visit: Visit) -> HttpResponse:
    if old := posted_id(request, "remove"):
        running.take_down(visit.club, old)
        return redirect(visit.club)
    if (form := AnnouncementForm(request.POST)).is_valid():
        with reporting_to(form):
            running.announce(visit.club, form.cleaned_data["text"], player(request))
            return redirect(visit.club)
    return _page(request, visit, form)


@for_organisers
def settings(request: HttpRequest, visit: Visit) -> HttpResponse:
    # A copy, as a form writes on its instance even what is then refused.
    form = ClubCorrectionForm(posted(request), instance=copy(visit.club))
    if form.is_valid():
        with reporting_to(form):
            running.correct(visit.club, form.corrections, player(request))
            return redirect(visit.club)
    return show(request, visit, "settings", form=form)


@require_POST
@for_organisers
def delete(request: HttpRequest, visit: Visit) -> HttpResponse:
    with reporting_on_page(request):
        if not visit.owns_it:
            raise RefusedError(_("That cannot be done right now."))
        running.delete(visit.club)
        messages.success(request, _("The club is deleted."))
        return redirect("clubs:index")
    return redirect("clubs:settings", visit.club.code)


def _page(request: HttpRequest, visit: Visit, form: AnnouncementForm) -> HttpResponse:
    club = visit.club
    events = listing.events(for_members=visit.is_member).filter(club=club)
    coming = list(listing.coming(events)[:COMING_SHOWN])
    played = events.filter(tournament__stage=Tournament.Stage.FINISHED).reverse()
    past = Paginator(played, PAST_A_PAGE).get_page(request.GET.get("page"))
    seasons = list(club.seasons.order_by("-pk"))
    # Before the past events, as it reads most of their results along with the rest.
    cabinet = honours.cabinet(seasons)
    unfinished = events.filter(tournament__stage__in=Tournament.OPEN, tournament__online=False)
    return show(
        request,
        visit,
        "page",
        form=form,
        coming=coming,
        unfinished=unfinished.exclude(pk__in=[one.pk for one in coming]) if visit.runs_it else (),
        page=past,
        past=honours.winners(club, list(past)),
        seasons=[season for season in seasons if not season.finished],
        cabinet=cabinet,
        announcements=club.announcements.order_by("-pk")[:ANNOUNCEMENTS_SHOWN],
        organisers=club.memberships.organisers().select_related("user").order_by("-role", "pk"),
        contact=Owner.contact,
        size=club.memberships.members().count(),
        evening=evenings.series_of(club),
        feed=feed_links(request, visit),
        **_waiting(club) if visit.runs_it else {},
    )


def _waiting(club: Club) -> dict[str, int]:
    """For an organiser's answer."""
    to_hide = club.roster.filter(hiding_asked_at__isnull=False).count()
    return {
        "asking_to_join": club.memberships.filter(role=Membership.Role.ASKING).count(),
        "asking_of_names": to_hide + Claim.objects.filter(entry__club=club).count(),
    }
