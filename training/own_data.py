"""The daily deals and the puzzles in a player's own data."""

from typing import Any

from django.db.models import Prefetch

from accounts.models import User
from games.engine import RecordedDeal, write_record
from realtime.long_work import batches, in_short_steps
from training.daily import boards
from training.daily.dealing import RULES
from training.models import DailyEntry, FirstTry, Play, Solver

ROWS_AT_ONCE = 50


def collect(user: User) -> dict[str, Any]:
    # A deal in progress holds cards that its player may not see yet.
    finished = Play.objects.filter(finished_at__isnull=False).select_related("deal").order_by("pk")
    own = user.daily_entries.select_related("day").order_by("day__date")
    entries = list(own.prefetch_related(Prefetch("plays", finished)))
    results = boards.results_of(entries)
    tries = user.first_tries.order_by("pk")
    return {
        "daily_deals": [
            {
                "day": entry.day.date,
                "ranked": entry.is_ranked,
                "started_at": entry.started_at,
                "finished_at": entry.finished_at,
                "scores": entry.scores,
                "percent": results[entry.pk] / 10 if entry.pk in results else None,
                "deals": [
                    write_record(RULES, [RecordedDeal(play.restore())])
                    for play in entry.plays.all()
                ],
            }
            for entry in entries
        ],
        "puzzles": {
            "solver": Solver.objects.filter(user=user).values("rating", "tries", "solved").first(),
            "first_tries": list(
                tries.values("puzzle", "at", "choice", "is_right", "rating_change", "complaint")
            ),
        },
    }


def forget(user: User) -> None:
    for model in (DailyEntry, FirstTry, Solver):
        rows = model._default_manager.filter(user=user)
        parts = batches(rows.values_list("pk", flat=True), ROWS_AT_ONCE)
        in_short_steps([rows.filter(pk__in=part) for part in parts], lambda part: part.delete())
