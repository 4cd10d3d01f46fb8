"""Who is ranked, by rating and by points."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Case, Q, QuerySet, When
from django.utils import timezone

from accounts.models import User
from accounts.nicks import search_key
from ratings.models import QUALIFYING_DEALS, PeriodScore, Rating
from ratings.periods import Period

ACTIVE_DAYS = 90
POINT_LEADERS_SHOWN = 8
MATCHES_SHOWN = 30


@dataclass(frozen=True)
class Place:
    """A player's rank, or what keeps them from one."""

    rating: Rating
    rank: int | None

    @property
    def deals_to_go(self) -> int:
        return max(QUALIFYING_DEALS - self.rating.deals, 0)


def members() -> QuerySet[User]:
    """Those who have a profile."""
    return User.objects.filter(is_active=True, is_guest=False)


def by_rating() -> QuerySet[Rating]:
    lately = timezone.now() - timedelta(days=ACTIVE_DAYS)
    qualified = Rating.objects.filter(deals__gte=QUALIFYING_DEALS, played_at__gte=lately)
    return qualified.filter(_in_good_standing()).select_related("user").order_by("-value", "pk")


def place_of(rating: Rating) -> Place:
    ahead = Q(value__gt=rating.value) | Q(value=rating.value, pk__lt=rating.pk)
    ranked = rating.deals >= QUALIFYING_DEALS and by_rating().filter(pk=rating.pk).exists()
    return Place(rating, by_rating().filter(ahead).count() + 1 if ranked else None)


def by_points(period: Period) -> QuerySet[PeriodScore]:
    scores = PeriodScore.objects.filter(
        _in_good_standing(), period=period, first_day=period.first_day(timezone.now()), points__gt=0
    )
    annulled = Q(user__rating__was_annulled=True, user__rating__deals__lt=QUALIFYING_DEALS)
    leaders = scores.exclude(annulled).select_related("user").order_by("-points", "deals", "user")
    return leaders[:POINT_LEADERS_SHOWN]


def find_players(text: str) -> QuerySet[User]:
    """Whatever the case and diacritics. Nicks that begin with the text come first."""
    key = search_key(text)
    found = members().filter(search_key__contains=key) if key else members().none()
    beginning = Case(When(search_key__startswith=key, then=0), default=1)
    return found.select_related("rating").order_by(beginning, "search_key")[:MATCHES_SHOWN]


def _in_good_standing() -> Q:
    free = Q(user__banned_until=None) | Q(user__banned_until__lte=timezone.now())
    return free & Q(user__is_active=True)
