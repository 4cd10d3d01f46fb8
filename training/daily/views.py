"""A day, its boards and the past days."""

from collections.abc import Mapping
from datetime import date, timedelta

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import TooManyGuestsError, log_in_as_guest
from lobby.models import Friendship
from training.daily import boards, days, matchpoints
from training.models import Day, SetDeal, SetEntry
from training.sets.dealing import DEALS_A_DAY

DAYS_PER_PAGE = 28


@require_safe
def day(request: HttpRequest, when: date | None = None) -> HttpResponse:
    today, viewer = timezone.localdate(), request.user.pk
    if when in (None, today, today - days.ONE_DAY):
        days.order(when or today)
    shown = get_object_or_404(days.visible(), date=when or today)
    entry = shown.entries.filter(user=viewer or 0).first()
    count = boards.count_of(shown)
    # Read before the count, an entry's scores are all in it.
    scores = entry.scores if entry else []
    shares = count.field.shares(scores, entry.ranked_deals if entry else 0)
    friends = _friends(request)
    results = count.players if friends is None else _only(count.players, friends)
    is_over = days.is_over(shown)
    deals = list(shown.deals.all())
    context = {
        "day": shown,
        "is_today": shown.date == today,
        "is_over": is_over,
        "among_friends": friends is not None,
        "midnight": days.deadline(today) - days.GRACE,
        "yesterday": today - days.ONE_DAY,
        "entry": entry,
        "unfinished": days.visible()
        .filter(date=today - days.ONE_DAY, entries__user=viewer or 0, entries__finished_at=None)
        .exclude(pk=shown.pk)
        .first(),
        "refusal": None if entry else days.refusal_to_begin(shown, request.user),
        "played": list(zip(scores, map(matchpoints.permille, shares), strict=True)),
        "to_play": range(len(scores) + 1, DEALS_A_DAY + 1),
        "result": count.result(entry) if entry and entry.finished_at else None,
        "board": boards.board(results, viewer, request.GET.get("page"), count.yardsticks),
        "streak": boards.streak(viewer),
        "draws": [deal.draw for deal in deals],
        "proof": _proof(shown, deals) if is_over else None,
        "link": request.build_absolute_uri(shown.get_absolute_url()),
    }
    return render(request, "training/daily/day.html", context)


@require_POST
def begin(request: HttpRequest, when: date) -> HttpResponse:
    shown, user = get_object_or_404(days.visible(), date=when), request.user
    entry = shown.entries.filter(user=user.pk or 0).first()
    if entry is None:
        if refusal := days.refusal_to_begin(shown, user):
            messages.error(request, refusal)
            return redirect(shown)
        try:
            entry = days.begin(shown, user if user.is_authenticated else log_in_as_guest(request))
        except TooManyGuestsError:
            return render(request, "429.html", status=429)
    if entry.finished_at:
        return redirect(shown)
    return redirect("training:deal", when, len(entry.scores) + 1)


@require_safe
def week(request: HttpRequest, when: date | None = None) -> HttpResponse:
    today, seven_days = timezone.localdate(), timedelta(weeks=1)
    within = get_object_or_404(days.visible(), date=when).date if when else today
    monday = within - timedelta(days=within.weekday())
    friends, totals = _friends(request), boards.week_totals(monday)
    results = totals if friends is None else _only(totals, friends)
    context = {
        "among_friends": friends is not None,
        "monday": monday,
        "sunday": monday + seven_days - days.ONE_DAY,
        "earlier": days.visible().filter(date__lt=monday).order_by("date").last(),
        "later": days.visible().filter(date__gte=monday + seven_days).order_by("date").first(),
        "board": boards.board(results, request.user.pk, request.GET.get("page")),
    }
    return render(request, "training/daily/week.html", context)


@require_safe
def past(request: HttpRequest) -> HttpResponse:
    earlier = days.visible().filter(date__lt=timezone.localdate(), is_ready=True)
    page = Paginator(earlier.order_by("-date"), DAYS_PER_PAGE).get_page(request.GET.get("page"))
    own = SetEntry.objects.filter(
        user=request.user.pk or 0, deal_set__in=[each.pk for each in page]
    )
    entries = {entry.deal_set_id: entry for entry in own}
    results = boards.results_of(entries.values())
    rows = [
        (each, entry := entries.get(each.pk), results.get(entry.pk) if entry else None)
        for each in page
    ]
    return render(request, "training/daily/past.html", {"page": page, "rows": rows})


def _friends(request: HttpRequest) -> set[int] | None:
    """The viewer and their friends, if the board is to show only them."""
    if request.GET.get("among") != "friends" or request.user.pk is None:
        return None
    friendships = Friendship.objects.filter(user=request.user.pk, accepted=True)
    return {request.user.pk, *friendships.values_list("friend", flat=True)}


def _only(results: Mapping[int, int], users: set[int]) -> dict[int, int]:
    return {user: results[user] for user in users & results.keys()}


def _proof(over: Day, deals: list[SetDeal]) -> dict[str, object]:
    """What static/training/check_day.js deals again."""
    decks = {deal.draw: deal.deck for deal in deals}
    return {"date": over.date, "seed": over.seed, "commitment": over.commitment, "decks": decks}
