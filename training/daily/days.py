"""Which days may be seen, played and ranked."""

from datetime import date, datetime, time, timedelta

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games import wording
from games.flow.commands import Refusal
from training.models import Day, SetEntry
from training.sets import playing

ONE_DAY = timedelta(days=1)
# For finishing, ranked, an attempt begun before midnight.
GRACE = timedelta(hours=1)


def visible() -> QuerySet[Day]:
    return Day.objects.filter(date__lte=timezone.localdate())


def entries_of(user: User) -> QuerySet[SetEntry]:
    """The oldest day first."""
    daily = user.set_entries.filter(deal_set__day__isnull=False)
    return daily.select_related("deal_set__day").order_by("deal_set__day__date")


def order(*dates: date) -> None:
    """Give each a seed. `training.daily.preparing` then deals it."""
    known = set(Day.objects.filter(date__in=dates).values_list("date", flat=True))
    for when in set(dates) - known:
        Day.objects.get_or_create({"closes_at": deadline(when)}, date=when)


def deadline(when: date) -> datetime:
    return timezone.make_aware(datetime.combine(when + ONE_DAY, time())) + GRACE


def begin(day: Day, user: User) -> SetEntry:
    """Ask `refusal_to_begin` first."""
    return playing.begin(day, user, is_ranked=day.date == timezone.localdate())


def is_over(day: Day) -> bool:
    """Whether no ranked move can follow. Only then are its seed and its cards open to all."""
    if day.date >= timezone.localdate():
        return False
    if day.is_closed:
        return True
    return not day.entries.filter(is_ranked=True, finished_at=None).exists()


def refusal_to_begin(day: Day, user: User | AnonymousUser) -> str | None:
    if user.is_authenticated and user.is_banned:
        return str(wording.REFUSALS[Refusal.BANNED])
    if not day.is_ready:
        return _("The cards are being dealt. It takes up to a minute.")
    if day.date == timezone.localdate():
        is_member = user.is_authenticated and not user.is_guest
        return (
            None if is_member else _("Today's deals need an account, as each player gets one try.")
        )
    if not is_over(day):
        return _("Some players are still finishing these deals. They open to all by 01:00.")
    return None
