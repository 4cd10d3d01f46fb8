from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.http import player
from accounts.models import User
from games import tables
from games.flow.options import Options
from games.models import Session, Table
from lobby.company import friends, invitations
from lobby.company.forms import InviteForm, PreferencesForm
from lobby.company.friends import CompanyRefusedError
from lobby.company.whereabouts import online_friends
from lobby.models import Preferences
from lobby.responses import to_seat
from realtime.viewers import viewer_of

REQUESTS_SHOWN = 50


@require_safe
@never_cache
@login_required
def index(request: HttpRequest) -> HttpResponse:
    user = player(request)
    if user.is_guest:
        messages.info(request, _("Sign up to have friends here."))
        return redirect("account_signup")
    context = {
        "received": friends.requests_to(user).select_related("user")[:REQUESTS_SHOWN],
        "sent": user.friendships.filter(accepted=False).select_related("friend").order_by("-pk"),
    }
    return render(request, "lobby/friends/index.html", context | _friend_list(user))


@require_safe
@never_cache
@login_required
def picker(request: HttpRequest) -> HttpResponse:
    """For the table's dialog."""
    return render(request, "lobby/friends/picker.html", _friend_list(player(request)))


@require_POST
@login_required
def change(request: HttpRequest, user_id: int) -> HttpResponse:
    user, other, problem = player(request), get_object_or_404(User, pk=user_id), ""
    try:
        if (wish := request.POST.get("wish", "")) in list(friends.Wish):
            friends.grant(friends.Wish(wish), user, other)
    except CompanyRefusedError as refusal:
        problem = str(refusal)
    if "HX-Request" in request.headers:
        context = {"other": other, "relation": friends.relation(user, other), "problem": problem}
        return render(request, "lobby/friends/button.html", context)
    if problem:
        messages.error(request, problem)
    return redirect("lobby:friends")


@require_POST
@login_required
def choose(request: HttpRequest) -> HttpResponse:
    if (form := PreferencesForm(request.POST)).is_valid():
        Preferences.objects.update_or_create(form.cleaned_data, user=player(request))
        messages.success(request, _("Your choices are saved."))
    else:
        messages.error(request, _("Choose who may invite you."))
    return redirect(reverse("settings", fragment="privacy"))


@require_POST
@login_required
def invite(request: HttpRequest) -> HttpResponse:
    user, form = player(request), InviteForm(request.POST)
    chosen = form.cleaned_data["friend"] if form.is_valid() else []
    guests = list(invitations.invitable_friends(user).filter(pk__in=chosen))
    return to_seat(request, lambda: _invite(request, guests, invitations.FRIENDLY_TABLE))


@require_POST
@login_required
def again(request: HttpRequest, session_id: int) -> HttpResponse:
    user, played = (
        player(request),
        get_object_or_404(Session, pk=session_id, ended_at__isnull=False),
    )
    guests = list(invitations.invitable_from(played, user))
    return to_seat(request, lambda: _invite(request, guests, invitations.options_like(played)))


@require_safe
@never_cache
@login_required
def company(request: HttpRequest, session_id: int) -> HttpResponse:
    """For the summary at the table."""
    context = {"session": get_object_or_404(Session, pk=session_id)}
    return render(request, "lobby/friends/company_at_table.html", context)


@require_POST
@login_required
def sharing(request: HttpRequest) -> HttpResponse:
    invitations.keep_seat_while_sharing(player(request))
    return HttpResponse(status=204)


def _invite(request: HttpRequest, guests: list[User], options: Options) -> Table:
    table = invitations.invite(player(request), guests, options)
    names = ", ".join(sorted(guest.username for guest in guests))
    messages.success(request, _("Your invitation has gone to: %(names)s.") % {"names": names})
    return table


def _friend_list(user: User) -> dict[str, object]:
    online = {friend.user_id: friend for friend in online_friends([user.pk])[user.pk]}
    own_table = tables.state_at_own_table(user.pk)
    may_invite = not invitations.refusal_to_invite(viewer_of(user), own_table)
    invitable = set(invitations.invitable_friends(user).values_list("pk", flat=True))
    accepted = user.friendships.filter(accepted=True).order_by("friend__search_key")
    rows = [
        {
            "id": pk,
            "name": name,
            "online": online.get(pk),
            "invitable": may_invite and pk in invitable,
        }
        for pk, name in accepted.values_list("friend", "friend__username")
    ]
    return {
        "friends": sorted(rows, key=lambda row: not row["online"]),
        "may_invite": may_invite and bool(invitable),
        "has_table": own_table is not None,
    }
