from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.http import player
from clubs import members, running
from clubs.access import Visit
from clubs.models import Membership
from clubs.views.door import for_organisers, in_club, show
from tournaments.real.views.door import reporting_on_page

Role = Membership.Role

MEMBERS_A_PAGE = 100


@login_required
@in_club
def join(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Someone who had to log in first comes back with a GET, and just sees the page."""
    if request.method == "POST":
        with reporting_on_page(request):
            members.join(visit.club, player(request), request.POST.get("key", ""))
    return redirect(visit.club)


@require_safe
@in_club
def invitation(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    if visit.is_member:
        return redirect(visit.club)
    if not members.is_invitation(visit.club, key):
        messages.error(request, _("That invitation no longer works. Ask for a new link."))
        return redirect(visit.club)
    return show(request, visit, "invitation", key=key)


@require_POST
@login_required
@in_club
def leave(request: HttpRequest, visit: Visit) -> HttpResponse:
    with reporting_on_page(request):
        members.leave(visit.club, player(request))
    return redirect(visit.club if visit.club.is_visible else "clubs:index")


@require_safe
@login_required
@in_club
def index(request: HttpRequest, visit: Visit) -> HttpResponse:
    club = visit.club
    if not visit.is_member:
        return redirect(club)
    everyone = club.memberships.select_related("user").filter(user__is_active=True)
    # The roles' names happen to sort as their ranks do.
    inside = everyone.members().order_by("-role", "user__search_key")
    outside = everyone.order_by("since") if visit.runs_it else everyone.none()
    link = reverse("clubs:invitation", args=[club.code, club.invitation_key])
    return show(
        request,
        visit,
        "members",
        page=Paginator(inside, MEMBERS_A_PAGE).get_page(request.GET.get("page")),
        asking=outside.filter(role=Role.ASKING)[:MEMBERS_A_PAGE],
        removed=outside.filter(role=Role.REMOVED).reverse()[:MEMBERS_A_PAGE],
        link=request.build_absolute_uri(link) if visit.runs_it else "",
    )


@require_POST
@for_organisers
def set_role(request: HttpRequest, visit: Visit, user_id: int) -> HttpResponse:
    asked = request.POST.get("role", "")
    if asked in (*Role.values, "none"):
        with reporting_on_page(request):
            role = None if asked == "none" else Role(asked)
            members.set_role(visit.club, user_id, role, player(request))
    return redirect("clubs:members", visit.club.code)


@require_POST
@for_organisers
def renew_invitation(request: HttpRequest, visit: Visit) -> HttpResponse:
    running.renew_invitation(visit.club)
    messages.success(request, _("The old link no longer works."))
    return redirect("clubs:members", visit.club.code)
