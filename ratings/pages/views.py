"""Leaderboards and profiles."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.nicks import nick_key
from ratings import formula, ledger
from ratings.models import QUALIFYING_DEALS
from ratings.pages import leaderboards, roles, statistics
from ratings.pages.chart import rating_chart
from ratings.pages.forms import SearchForm
from ratings.periods import Period

LEADERS_PER_PAGE = 25
SESSIONS_PER_PAGE = 10
OPPONENTS_PER_PAGE = 50
OPPONENTS_ON_PROFILE = 8

TERMS = {"qualifying_deals": QUALIFYING_DEALS, "active_days": leaderboards.ACTIVE_DAYS}
# Ratings, points and deals.
EXAMPLES = [
    ((1500, 1500, 1500), (14, -4, -10), 12),
    ((1400, 1550, 1600), (14, -4, -10), 12),
    ((1700, 1500, 1450), (14, -4, -10), 12),
]


@require_safe
def leaders(request: HttpRequest) -> HttpResponse:
    context = {
        "page": _page(request, leaderboards.by_rating(), LEADERS_PER_PAGE),
        "boards": [
            (period, scores) for period in Period if (scores := leaderboards.by_points(period))
        ],
        **TERMS,
    }
    if request.user.is_authenticated and not request.user.is_guest:
        context["place"] = leaderboards.place_of(ledger.rating_of(request.user.pk))
    return render(request, "ratings/leaders.html", context)


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request.GET)
    text = form.cleaned_data["q"] if form.is_valid() else ""
    found = leaderboards.find_players(text)
    context = {"form": form, "text": text, "found": found, "start": formula.START}
    return render(request, "ratings/search.html", context)


@require_safe
def profile(request: HttpRequest, nick: str) -> HttpResponse:
    subject = member(nick)
    solo = request.GET.get("company") == "computer"
    days = next((each for each in roles.PERIODS if str(each) == request.GET.get("days")), None)
    records = roles.records(subject.pk, solo=solo, days=days)
    averages = roles.averages(subject.pk, records, solo=solo)
    in_deals = sum(record.points for record in records)
    total = in_deals if days else statistics.points(subject.pk, solo=solo)
    context = _figures(subject) | {
        "chart": rating_chart(subject.pk),
        "solo": solo,
        "days_chosen": days,
        "periods": roles.PERIODS,
        "roles": records,
        "compared": list(zip(records, averages, strict=True)),
        "has_averages": any(averages),
        "total": total,
        "leftover": total - in_deals,
        "opponents": statistics.opponents(subject.pk)[:OPPONENTS_ON_PROFILE],
        "has_played": subject.results.exists(),
        "adjustments": statistics.adjustments(subject.pk),
        "page": _page(request, statistics.sessions(subject.pk), SESSIONS_PER_PAGE),
    }
    return render(request, "ratings/profile.html", context)


@require_safe
def opponents(request: HttpRequest, nick: str) -> HttpResponse:
    subject = member(nick)
    page = _page(request, statistics.opponents(subject.pk), OPPONENTS_PER_PAGE)
    return render(request, "ratings/opponents.html", {"subject": subject, "page": page})


@require_safe
@never_cache
def statistics_dialog(request: HttpRequest, user_id: int) -> HttpResponse:
    subject = get_object_or_404(User, pk=user_id, is_active=True)
    context = _figures(subject) | {"opponents": statistics.opponents(user_id)[:OPPONENTS_PER_PAGE]}
    return render(request, "ratings/statistics.html", context)


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    examples = []
    for ratings, points, deals in EXAMPLES:
        verdict = formula.judge([rating * formula.UNIT for rating in ratings], points, deals)
        examples.append((ratings, verdict.changes))
    return render(request, "ratings/about.html", {"examples": examples, **TERMS})


def member(nick: str) -> User:
    # PostgreSQL refuses even to compare text that holds a NUL.
    if not nick.isprintable():
        raise Http404
    return get_object_or_404(leaderboards.members(), nick_key=nick_key(nick))


def _figures(subject: User) -> dict[str, Any]:
    place = leaderboards.place_of(ledger.rating_of(subject.pk))
    return {"subject": subject, "place": place, "career": statistics.career(subject.pk), **TERMS}


def _page(request: HttpRequest, rows: QuerySet[Any, Any], size: int) -> Page[Any]:
    return Paginator(rows, size).get_page(request.GET.get("page"))
