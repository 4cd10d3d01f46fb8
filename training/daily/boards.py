"""Results and rankings. They are recounted at every look, until their day is settled."""

import functools
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TypeAlias

import msgspec
from django.core.cache import cache
from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet, Sum, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from accounts.models import User
from games.bots import Level
from games.engine.shuffle import commitment
from realtime.long_work import batches, in_short_steps
from training.daily import days, matchpoints
from training.daily.matchpoints import Field
from training.models import Day, SetEntry
from training.sets.dealing import DEALS_A_DAY

ROWS_PER_PAGE = 25
SETTLED_AT_ONCE = 50
# After the deadline, so that a move made just before it has been stored.
SETTLING_DELAY = timedelta(minutes=1)
CACHE_SECONDS = 24 * 3600

# An entry's user, level, scores and settled result.
_Scored: TypeAlias = tuple[int | None, str, tuple[int, ...], int | None]
_read_scores = msgspec.json.Decoder(tuple[int, ...]).decode


@dataclass(frozen=True)
class Count:
    """A day's results, in thousandths of the matchpoints that could be won."""

    field: Field
    # By user id, for those who finished.
    players: dict[int, int]
    yardsticks: dict[Level, int]

    def result(self, entry: SetEntry) -> int:
        if entry.is_ranked and entry.user_id in self.players:
            return self.players[entry.user_id]
        return self.field.result(entry.scores, entry.ranked_deals)


@dataclass(frozen=True)
class Row:
    permille: int
    # A yardstick has a level instead of these two.
    place: int | None = None
    user: User | None = None
    level: Level | None = None


@dataclass(frozen=True)
class Board:
    page: Page[tuple[int, int]]
    rows: list[Row]
    own: Row | None


def counts(which: Iterable[int]) -> dict[int, Count]:
    """By day id, in one query."""
    entries: dict[int, list[_Scored]] = {day: [] for day in which}
    # With the 0, an empty choice of days costs its query too, so a page's count is fixed.
    ranked = SetEntry.objects.filter(deal_set__in=[0, *entries], ranked_deals__gt=0)
    # Django's own decoding of JSON would take longer than all the rest.
    as_text = Cast("scores", TextField())
    rows = ranked.values_list("deal_set", "user", "level", as_text, "ranked_deals", "permille")
    for day, user, level, scores, in_time, settled in rows:
        entries[day].append((user, level, _read_scores(scores)[:in_time], settled))
    return {day: _count(scored) for day, scored in entries.items()}


def count_of(day: Day) -> Count:
    """A settled day's never changes, but for deleted accounts, which no board lists."""
    key = "day:" + commitment(f"{day.pk}:{day.seed}")
    count: Count | None = cache.get(key) if day.is_settled else None
    if count is None:
        count = counts([day.pk])[day.pk]
        if day.is_settled:
            cache.set(key, count, CACHE_SECONDS)
    return count


def _count(entries: list[_Scored]) -> Count:
    count = Count(Field(entry[2] for entry in entries), {}, {})
    # Many entries have the same scores.
    result_of = functools.cache(count.field.result)
    for user, level, scores, settled in entries:
        if len(scores) == DEALS_A_DAY:
            result = result_of(scores) if settled is None else settled
            if user:
                count.players[user] = result
            else:
                count.yardsticks[Level(level)] = result
    return count


def week_totals(monday: date) -> Counter[int]:
    """By user id, the sum of their days' results."""
    week = days.visible().filter(date__range=(monday, monday + timedelta(days=6)))
    settled, unsettled = ([day for day in week if day.is_settled is kind] for kind in (True, False))
    totals = Counter(_settled_totals(settled))
    for count in counts(day.pk for day in unsettled).values():
        totals.update(count.players)
    return totals


def _settled_totals(settled: list[Day]) -> dict[int, int]:
    """They never change, but for deleted accounts, which no board lists."""
    key = "week:" + commitment(" ".join(sorted(f"{day.pk}:{day.seed}" for day in settled)))
    totals: dict[int, int] | None = cache.get(key)
    if totals is None:
        entries = SetEntry.objects.filter(
            deal_set__in=settled, user__isnull=False, permille__isnull=False
        )
        totals = dict(entries.values_list("user").annotate(Sum("permille")))
        cache.set(key, totals, CACHE_SECONDS)
    return totals


def board(
    results: Mapping[int, int],
    viewer_id: int | None,
    page_number: str | None,
    yardsticks: Mapping[Level, int] | None = None,
) -> Board:
    """Equal results share a place. The banned, and the just deleted, are left out."""
    unlisted = User.objects.filter(Q(banned_until__gt=timezone.now()) | Q(is_active=False))
    hidden = set(unlisted.values_list("pk", flat=True))
    ranking = sorted((-result, user) for user, result in results.items() if user not in hidden)
    places: dict[int, int] = {}
    for place, (negated, _) in enumerate(ranking, start=1):
        places.setdefault(-negated, place)
    page = Paginator(ranking, ROWS_PER_PAGE).get_page(page_number)
    listed = [user for _, user in page]
    users = User.objects.in_bulk([viewer_id or 0, *listed])

    def row(user: int) -> Row:
        return Row(results[user], places[results[user]], users.get(user))

    rows = [row(user) for user in listed]
    if not page.has_previous():
        rows += [Row(result, level=level) for level, result in (yardsticks or {}).items()]
    own = row(viewer_id) if viewer_id and viewer_id in results and viewer_id not in hidden else None
    return Board(page, sorted(rows, key=lambda each: -each.permille), own)


def results_of(entries: Collection[SetEntry]) -> dict[int, int]:
    """By entry id, for those of the entries that are ranked and finished."""
    done = [entry for entry in entries if entry.is_ranked and entry.finished_at]
    live = counts({entry.deal_set_id for entry in done if entry.permille is None})
    return {e.pk: live[e.deal_set_id].result(e) if e.permille is None else e.permille for e in done}


def streak(user_id: int | None) -> int:
    finished = Day.objects.filter(
        entries__user=user_id or 0, entries__is_ranked=True, entries__finished_at__isnull=False
    )
    return matchpoints.streak(finished.values_list("date", flat=True), timezone.localdate())


def to_settle() -> QuerySet[Day]:
    ended = timezone.localtime(timezone.now() - days.GRACE - SETTLING_DELAY).date()
    return Day.objects.filter(date__lt=ended, is_ready=True, is_settled=False)


def settle(day: Day) -> None:
    """Write its results down, so that weeks and histories need no recount of it."""
    count = counts([day.pk])[day.pk]
    alike: dict[int, list[int]] = defaultdict(list)
    for entry in day.entries.filter(is_ranked=True, finished_at__isnull=False, permille=None):
        alike[count.field.result(entry.scores)].append(entry.pk)
    steps = [(result, ids) for result in alike for ids in batches(alike[result], SETTLED_AT_ONCE)]
    in_short_steps(
        steps, lambda step: SetEntry.objects.filter(pk__in=step[1]).update(permille=step[0])
    )
    Day.objects.filter(pk=day.pk).update(is_settled=True)
