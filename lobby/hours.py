"""When people usually play, counted from the site's own sessions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from ratings.models import Result

LOOKS_BACK = timedelta(days=28)
MOST_COUNTED = 300
# With fewer seats taken than this, the shape would be chance.
LEAST_COUNTED = 30
PEAK_HOURS = 3
BAR_LEVELS = 10


@dataclass(frozen=True)
class UsualHours:
    # For each hour from midnight, from 0 to BAR_LEVELS.
    bars: tuple[int, ...]
    peak_from: int
    peak_until: int


def usual_hours() -> UsualHours | None:
    latest = Result.objects.filter(solo=False).order_by("-pk")[:MOST_COUNTED]
    since, zone = timezone.now() - LOOKS_BACK, timezone.get_current_timezone()
    starts = latest.values_list("session__started_at", flat=True)
    return shape_of([start.astimezone(zone).hour for start in starts if start >= since])


def shape_of(hours: Sequence[int]) -> UsualHours | None:
    if len(hours) < LEAST_COUNTED:
        return None
    counts = Counter(hours)
    busiest = max(counts.values())
    peak = max(counts, key=lambda first: sum(counts[(first + n) % 24] for n in range(PEAK_HOURS)))
    bars = tuple(-(-counts[hour] * BAR_LEVELS // busiest) for hour in range(24))
    return UsualHours(bars, peak, (peak + PEAK_HOURS) % 24)
