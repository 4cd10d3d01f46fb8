"""A day, its boards and the past days."""

from datetime import date, timedelta

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import TooManyGuestsError, log_in_as_guest
from training.daily import boards, days, matchpoints, playing
from training.daily.dealing import DEALS_A_DAY
from training.models import DailyEntry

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
    shares = count.field.shares(scores, is_ranked=bool(entry and entry.is_ranked))
    context = {
        "day": shown,
        "is_today": shown.date == today,
        "is_over": days.is_over(shown),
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
        "board": boards.board(count.players, viewer, request.GET.get("page"), count.yardsticks),
        "streak": boards.streak(viewer),
        "draws": list(shown.deals.values_list("draw", flat=True)),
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
            entry = playing.begin(
                shown, user if user.is_authenticated else log_in_as_guest(request)
            )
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
    context = {
        "monday": monday,
        "sunday": monday + seven_days - days.ONE_DAY,
        "earlier": days.visible().filter(date__lt=monday).order_by("date").last(),
        "later": days.visible().filter(date__gte=monday + seven_days).order_by("date").first(),
        "board": boards.board(boards.week_totals(monday), request.user.pk, request.GET.get("page")),
    }
    return render(request, "training/daily/week.html", context)


@require_safe
def past(request: HttpRequest) -> HttpResponse:
    earlier = days.visible().filter(date__lt=timezone.localdate(), is_ready=True)
    page = Paginator(earlier.order_by("-date"), DAYS_PER_PAGE).get_page(request.GET.get("page"))
    own = DailyEntry.objects.filter(user=request.user.pk or 0, day__in=[each.pk for each in page])
    entries = {entry.day_id: entry for entry in own}
    results = boards.results_of(entries.values())
    rows = [
        (each, entry := entries.get(each.pk), results.get(entry.pk) if entry else None)
        for each in page
    ]
    return render(request, "training/daily/past.html", {"page": page, "rows": rows})
