"""Of several server processes, one takes each turn of a detector."""

from collections.abc import Callable
from datetime import datetime, timedelta
from enum import IntEnum
from typing import TypeVar

from django.utils import timezone

from moderation.models import Sweep

T = TypeVar("T")

INTERVAL = timedelta(minutes=10)


class Detector(IntEnum):
    COLLUSION = 1
    SHARING = 2


def run_if_due(detector: Detector, run: Callable[[datetime], list[T]]) -> list[T]:
    """`run` is told since when to look. A turn that fails is covered by the next."""
    now = timezone.now()
    start = {"claimed_at": now - INTERVAL, "done_until": now - INTERVAL}
    turn = Sweep.objects.get_or_create(start, pk=detector)[0]
    row = Sweep.objects.filter(pk=detector)
    if not row.filter(claimed_at__lte=now - INTERVAL).update(claimed_at=now):
        return []
    found = run(turn.done_until)
    row.update(done_until=now)
    return found
