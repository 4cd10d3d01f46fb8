"""The course, daily deals, challenges, puzzles and insights in a player's own data."""

from typing import Any

from django.db.models import Prefetch, QuerySet

from accounts.models import User
from games.engine import RecordedDeal, write_record
from realtime.long_work import batches, in_short_steps
from training.daily import boards, days
from training.insights.weighing import Part
from training.models import Challenger, Learner, Play, SetEntry, Slip, Solver
from training.sets.dealing import RULES

ROWS_AT_ONCE = 50


def collect(user: User) -> dict[str, Any]:
    daily = _with_plays(days.entries_of(user))
    results = boards.results_of(daily)
    challenges = user.set_entries.filter(deal_set__challenge__isnull=False).order_by("pk")
    tries = user.first_tries.order_by("pk")
    slips = Slip.objects.filter(judged__user=user).order_by("pk")
    return {
        "finished_lessons": list(user.finished_lessons.order_by("pk").values("lesson", "at")),
        "daily_deals": [
            {
                "day": entry.deal_set.day.date,
                "percent": results[entry.pk] / 10 if entry.pk in results else None,
                **_attempt(entry),
            }
            for entry in daily
        ],
        "challenges": [
            {"code": entry.deal_set.challenge.code, **_attempt(entry)}
            for entry in _with_plays(challenges.select_related("deal_set__challenge"))
        ],
        "puzzles": {
            "solver": Solver.objects.filter(user=user).values("rating", "tries", "solved").first(),
            "first_tries": list(
                tries.values("puzzle", "at", "choice", "is_right", "rating_change", "complaint")
            ),
        },
        "insights": {
            "last_opened": Learner.objects.filter(user=user)
            .values_list("seen_on", flat=True)
            .first(),
            "deals": list(
                user.judged_deals.order_by("pk").values(
                    "deal", "score", "prospects", *map(str, Part)
                )
            ),
            "slips": list(slips.values("judged__deal", "made", "cost", "habit", "is_solved")),
        },
    }


def forget(user: User) -> None:
    """A challenge that they played keeps them under the anonymous name, as a table's game does."""
    played = user.set_entries.values("deal_set")
    everything: tuple[QuerySet[Any], ...] = (
        user.set_entries.filter(deal_set__day__isnull=False),
        Challenger.objects.filter(user=user).exclude(challenge__in=played),
        user.finished_lessons.all(),
        user.first_tries.all(),
        Solver.objects.filter(user=user),
        Learner.objects.filter(user=user),
        user.judged_deals.all(),
    )
    for rows in everything:
        parts = batches(rows.values_list("pk", flat=True), ROWS_AT_ONCE)
        in_short_steps([rows.filter(pk__in=part) for part in parts], lambda part: part.delete())


def _with_plays(entries: QuerySet[SetEntry]) -> list[SetEntry]:
    # A deal in progress holds cards that its player may not see yet.
    finished = Play.objects.filter(finished_at__isnull=False).select_related("deal").order_by("pk")
    return list(entries.prefetch_related(Prefetch("plays", finished)))


def _attempt(entry: SetEntry) -> dict[str, Any]:
    return {
        "ranked": entry.is_ranked,
        "started_at": entry.started_at,
        "finished_at": entry.finished_at,
        "scores": entry.scores,
        "deals": [
            write_record(RULES, [RecordedDeal(play.restore())]) for play in entry.plays.all()
        ],
    }
