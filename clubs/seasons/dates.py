"""When a season's next stage is likely to be."""

from collections.abc import Sequence
from datetime import datetime, timedelta

WEEK = timedelta(weeks=1)
MONTHLY_FROM_WEEKS = 4


def next_start(starts: Sequence[datetime], now: datetime) -> datetime:
    """`starts` are the stages so far, in order and by the wall clock, which the answer keeps.

    Stages that came one to three weeks apart go on so. Any others meet monthly, on a day such
    as the second Saturday.
    """
    start = starts[-1]
    weeks = round((start - starts[-2]) / WEEK) if len(starts) > 1 else 0
    week_of_month = (start.day - 1) // 7
    while start <= max(now, starts[-1]):
        is_weekly = 0 < weeks < MONTHLY_FROM_WEEKS
        start = start + weeks * WEEK if is_weekly else _a_month_on(start, week_of_month)
    return start


def _a_month_on(start: datetime, week_of_month: int) -> datetime:
    """A fifth Saturday is followed by the last one."""
    later = (start + weeks * WEEK for weeks in range(1, 11))
    days = [day for day in later if day.month == start.month % 12 + 1]
    return days[min(week_of_month, len(days) - 1)]
