"""Works out each day once. It only reads until a day's one row is ready, so no table waits."""

from datetime import date, datetime, time, timedelta
from statistics import median

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import Participant, Session
from moderation.models import Case
from office.models import Day, Wait
from tournaments.models import Tournament

# A session counts on the day that it began, and by then the last of them have ended.
COUNTED_AFTER = timedelta(hours=4)
FIRST_LOOKS_BACK = timedelta(days=90)
A_DAY, A_WEEK = timedelta(days=1), timedelta(days=7)


def count_missing_days() -> None:
    today = (timezone.localtime() - COUNTED_AFTER).date()
    if latest := Day.objects.order_by("date").last():
        day = latest.date + A_DAY
    elif first := Session.objects.order_by("pk").first():
        day = max(timezone.localdate(first.started_at), today - FIRST_LOOKS_BACK)
    elif wait := Wait.objects.order_by("pk").first():
        day = timezone.localdate(wait.began_at)
    else:
        return
    while day < today:
        # Another process may have been first.
        Day.objects.bulk_create([figures_of(day)], ignore_conflicts=True)
        Wait.objects.filter(ended_at__lt=_start(day - A_DAY)).delete()
        day += A_DAY


def figures_of(day: date) -> Day:
    start, end = _start(day), _start(day + A_DAY)
    players, new = _ids(_seats(day)), _newcomers(day)
    day_ago, week_ago = _newcomers(day - A_DAY), _newcomers(day - A_WEEK)
    sessions = _sessions(day).annotate(people=Count("participants__user"))
    deals = list(sessions.values_list("pk", "people", "played_deals"))
    waits = list(Wait.objects.filter(ended_at__gte=start, ended_at__lt=end))
    rewarded = [w.ended_at - w.began_at for w in waits if w.found_company and w.ended_at]
    held = Tournament.objects.filter(starts_at__gte=start, starts_at__lt=end, round__gt=0)
    still_open = Q(closed_at=None) | Q(closed_at__gte=end)
    return Day(
        date=day,
        new_players=len(new),
        returning_players=len(players - new),
        new_a_day_ago=len(day_ago),
        back_after_a_day=len(day_ago & players),
        new_a_week_ago=len(week_ago),
        back_after_a_week=len(week_ago & players),
        deals_with_people=sum(played for _, people, played in deals if people > 1),
        deals_with_computer=sum(played for _, people, played in deals if people == 1),
        found_company=len(rewarded),
        gave_up=len(waits) - len(rewarded),
        median_wait=round(median(each.total_seconds() for each in rewarded)) if rewarded else 0,
        online_tournaments=held.filter(online=True).count(),
        real_tournaments=held.filter(online=False).count(),
        open_cases=Case.objects.filter(still_open, opened_at__lt=end).count(),
    )


def _start(day: date) -> datetime:
    return datetime.combine(day, time(), timezone.get_default_timezone())


def _sessions(day: date) -> QuerySet[Session]:
    return Session.objects.filter(
        started_at__gte=_start(day), started_at__lt=_start(day + A_DAY), played_deals__gt=0
    )


def _seats(day: date) -> QuerySet[Participant]:
    return Participant.objects.filter(session__in=_sessions(day), user__isnull=False)


def _newcomers(day: date) -> set[int]:
    earlier = Participant.objects.filter(
        user=OuterRef("user"), session__started_at__lt=_start(day), session__played_deals__gt=0
    )
    return _ids(_seats(day).filter(~Exists(earlier)))


def _ids(seats: QuerySet[Participant]) -> set[int]:
    return set(seats.order_by().values_list("user", flat=True))
