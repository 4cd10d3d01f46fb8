"""A player's rating, worked out afresh from the stored sessions and moderators' decisions.

It reads neither the ledger nor a running total, and an undone annulment is as if it never was.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple

from games.models import Participant
from ratings.formula import START, judge
from ratings.ledger.settlement import forfeit
from ratings.ledger.standing import add_up, by_epoch, refunds_of
from ratings.models import Annulment, PeriodScore, Rating, Result
from ratings.periods import Period

# Points and deals, by period and its first day.
Scores = dict[tuple[str, date], tuple[int, int]]


@dataclass
class Rebuilt:
    value: int = START
    deals: int = 0
    played_at: datetime | None = None
    was_annulled: bool = False
    scores: Scores = field(default_factory=dict)

    def save_totals(self, rating: Rating) -> None:
        """All but the value, which changes only through the ledger."""
        rating.deals, rating.played_at = self.deals, self.played_at
        rating.was_annulled = self.was_annulled
        rating.save(update_fields=["deals", "played_at", "was_annulled"])
        PeriodScore.objects.filter(user=rating.pk).delete()
        PeriodScore.objects.bulk_create(
            PeriodScore(user_id=rating.pk, period=period, first_day=day, points=points, deals=deals)
            for (period, day), (points, deals) in self.scores.items()
        )


class _Played(NamedTuple):
    epoch: int
    ended_at: datetime
    points: int
    deals: int
    kept: int
    interrupted: bool


def rebuild(user_id: int) -> Rebuilt:
    in_force = Annulment.objects.filter(user=user_id, undone_at=None)
    annulments = set(in_force.values_list("pk", flat=True))
    rebuilt = Rebuilt(was_annulled=bool(annulments))
    last_annulment = max(annulments, default=0)
    changes = by_epoch(refunds_of([user_id])[user_id])
    for played in _sessions(user_id):
        changes[played.epoch] += played.kept
        rebuilt.played_at = max(played.ended_at, rebuilt.played_at or played.ended_at)
        if played.epoch >= last_annulment and not played.interrupted:
            rebuilt.deals += played.deals
            for period in Period:
                key = (period.value, period.first_day(played.ended_at))
                points, deals = rebuilt.scores.get(key, (0, 0))
                rebuilt.scores[key] = (points + played.points, deals + played.deals)
    rebuilt.value = add_up(changes, annulments)
    return rebuilt


def _sessions(user_id: int) -> Iterator[_Played]:
    own = Result.objects.filter(user=user_id, unrated="", ended_at__isnull=False)
    # Read first, so that the later queries know every session in it.
    settled = list(
        own.filter(session__played_deals__gt=0).values_list(
            "session", "seat", "epoch", "session__ended_at", "session__played_deals"
        )
    )
    in_force = Annulment.objects.filter(user=user_id, undone_at=None)
    voided = set(in_force.values_list("interrupted__session", flat=True))
    ratings, points, departures = defaultdict(list), defaultdict(list), defaultdict(list)
    results = Result.objects.filter(session__in=own.values("session")).order_by("seat")
    for session, rating in results.values_list("session", "starting_rating"):
        ratings[session].append(rating)
    players = Participant.objects.filter(session__in=own.values("session"))
    for session, scored, departure in players.values_list("session", "points", "departure"):
        points[session].append(scored)
        departures[session].append(departure)
    for session, seat, epoch, ended_at, deals in settled:
        assert ended_at is not None
        change = judge(ratings[session], points[session], deals).changes[seat]
        kept = change - forfeit(change, departures[session][seat], interrupted=session in voided)
        yield _Played(epoch, ended_at, points[session][seat], deals, kept, session in voided)
