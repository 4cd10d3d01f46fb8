from allauth.account.models import EmailAddress
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import mail, second_factor
from accounts.models import User
from accounts.own_data import linked_logins
from clubs.models import Membership
from lobby.company import friends
from lobby.company.forms import PreferencesForm
from lobby.listing import load_listing
from lobby.models import Preferences
from ratings import ledger
from ratings.pages import leaderboards
from ratings.pages.sessions import last_session
from ratings.periods import Period
from realtime.viewers import VISITOR
from tournaments.pages import listing
from zolesite.sections import events

TABLES_SHOWN = 3
EVENTS_SHOWN = 4
WINS_SHOWN = 3
DESKS_SHOWN = 10


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if _member(request):
        return redirect("lobby:index")
    lobby = load_listing([VISITOR.user_id])
    tables = [*lobby.rows_for(VISITOR)[: TABLES_SHOWN - 1], *lobby.playing_tables.rows]
    context = {"tables": tables[:TABLES_SHOWN], **_contests(request)}
    return render(request, "site/home.html", context)


@require_safe
def compete(request: HttpRequest) -> HttpResponse:
    return render(request, "site/compete.html", _contests(request))


@require_safe
def organisers(request: HttpRequest) -> HttpResponse:
    own = Membership.objects.organisers().filter(user=request.user.pk or 0)
    context = {
        "memberships": own.select_related("club").order_by("since"),
        "desks": listing.own_real(request.user)[:DESKS_SHOWN],
    }
    return render(request, "site/organisers.html", context)


@require_safe
@never_cache
def mine(request: HttpRequest) -> HttpResponse:
    if not (user := _member(request)):
        last = request.user.pk and last_session(request.user.pk)
        return render(request, "site/mine_without_account.html", {"last": last})
    context = {
        "place": leaderboards.place_of(ledger.rating_of(user.pk)),
        "friend_requests": friends.requests_to(user).count(),
        "memberships": Membership.objects.members().filter(user=user).select_related("club"),
        "last": last_session(user.pk),
    }
    return render(request, "site/mine.html", context)


@require_safe
@never_cache
def settings(request: HttpRequest) -> HttpResponse:
    """It only shows them. Each form goes to the app that keeps what it sets."""
    if not (user := _member(request)):
        return render(request, "site/settings.html")
    context = {
        "is_member": True,
        "privacy": PreferencesForm(instance=Preferences.objects.filter(user=user).first()),
        "addresses": EmailAddress.objects.filter(user=user).order_by("-primary"),
        "sends_letters": mail.is_set_up(),
        "has_app": second_factor.app_of(user.pk) is not None,
        "logins": linked_logins(user),
    }
    return render(request, "site/settings.html", context)


@require_safe
@never_cache
def waiting(request: HttpRequest) -> HttpResponse:
    return render(request, "site/parts/waiting.html")


def _member(request: HttpRequest) -> User | None:
    user = request.user
    return user if user.is_authenticated and not user.is_guest else None


def _contests(request: HttpRequest) -> dict[str, object]:
    return {
        "coming": events.coming(request.user, EVENTS_SHOWN),
        "wins": events.latest_wins(WINS_SHOWN),
        "week_leaders": leaderboards.by_points(Period.WEEK)[:WINS_SHOWN],
    }
