"""The life of a rating through one session: fixed, provisional, settled.

What a table should show is returned, or None at a table where nobody has an account.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime

from django.db import transaction

from games.engine.tally import DealResult, Tally
from games.flow.options import Options
from games.flow.state import QUITTING, Occupant, TableRatings
from games.models import Session
from ratings import ledger
from ratings.formula import judge
from ratings.ledger import refunds, table_ratings, totals
from ratings.models import Annulment, Cause, Rating, Result

SETTLED = (
    *("points", "deals", "ended_at", "departure", "rating_before"),
    *("expected", "change", "forfeited", "epoch"),
)


@transaction.atomic(savepoint=False)
def start(session_id: int, options: Options, players: Sequence[Occupant]) -> TableRatings:
    ratings = ledger.lock(table_ratings.account_ids(players))
    shown = table_ratings.before_play(options, players, ratings)
    Result.objects.bulk_create(
        Result(
            session_id=session_id,
            user_id=who.user_id,
            seat=seat,
            starting_rating=ratings[who.user_id].value,
            unrated=shown.unrated or "",
            solo=sum(player.is_person for player in players) == 1,
        )
        for seat, who in enumerate(players)
        if who.user_id in ratings
    )
    return shown


@transaction.atomic(savepoint=False)
def record_deal(
    session_id: int, players: Sequence[Occupant], result: DealResult, tally: Tally
) -> TableRatings | None:
    """Count a finished deal, and say what settling now would give."""
    # The session's start has created them.
    ratings = ledger.lock(table_ratings.account_ids(players), create=False)
    if not (results := _results(session_id)):
        return None
    departures = [who.departure or "" for who in players]
    _work_out(results, ratings, tally.final_totals, tally.played, departures)
    totals.save_progress(results)
    for each in results:
        totals.count_deals(each, [result])
    return table_ratings.after_play(results, ratings, len(players))


@transaction.atomic(savepoint=False)
def settle(session_id: int) -> TableRatings | None:
    """Turn an ended session into ledger entries. Only the first call changes anything."""
    session = Session.objects.get(pk=session_id)
    if session.ended_at is None:
        raise ValueError(f"session {session_id} has not ended")
    ratings = ledger.lock(session.results.values_list("user", flat=True))
    if not (results := _results(session_id)):
        return None
    if results[0].ended_at is None:
        points, departures = zip(
            *session.participants.values_list("points", "departure"), strict=True
        )
        interruptions = _work_out(results, ratings, points, session.played_deals, departures)
        for result in results:
            result.ended_at, result.epoch = session.ended_at, ledger.epoch(result.user_id)
            result.save(update_fields=SETTLED)
            if result.is_rated:
                interrupted = any(each.user_id == result.user_id for each in interruptions)
                _book(result, ratings[result.user_id], session.ended_at, interrupted=interrupted)
        for annulment in interruptions:
            if annulment.refund:
                for due in refunds.for_session(annulment, session_id):
                    refunds.adjust(annulment, due, ratings[due.user_id])
        for result in results if interruptions else ():
            result.refunded = ratings[result.user_id].value - result.rating_after
            result.save(update_fields=["refunded"])
    return table_ratings.after_play(results, ratings, session.seats)


def forfeit(change: int, departure: str, *, interrupted: bool) -> int:
    """A quitter, and one annulled during the session, keep a loss and lose a gain."""
    return max(change, 0) if interrupted or departure in QUITTING else 0


def _results(session_id: int) -> list[Result]:
    statement = "SELECT * FROM ratings_result WHERE session_id = %s ORDER BY seat"
    return list(Result.objects.raw(statement, [session_id]))


def _work_out(
    results: Sequence[Result],
    ratings: Mapping[int, Rating],
    points: Sequence[int],
    deals: int,
    departures: Sequence[str],
) -> list[Annulment]:
    """Fill the results in as if the session ended now. Returns the annulments made during it."""
    for result in results:
        result.points, result.deals = points[result.seat], deals
        result.departure = departures[result.seat]
        result.rating_before = ratings[result.user_id].value
    if not results[0].is_rated:
        return []
    annulments = []
    if any(rating.was_annulled for rating in ratings.values()):
        in_force = Annulment.objects.filter(undone_at=None).order_by("pk")
        annulments = list(in_force.filter(interrupted__in=results))
    verdict = judge([result.starting_rating for result in results], points, deals)
    for result, expected, change in zip(results, verdict.expected, verdict.changes, strict=True):
        interrupted = any(annulment.user_id == result.user_id for annulment in annulments)
        result.expected, result.change = expected, change
        result.forfeited = forfeit(change, result.departure, interrupted=interrupted)
    return annulments


def _book(result: Result, rating: Rating, at: datetime, *, interrupted: bool) -> None:
    rating.played_at = max(at, rating.played_at or at)
    if not interrupted:
        rating.deals += result.deals
        totals.count_session(result, at)
    ledger.post(rating, result.change, Cause.SESSION, session_id=result.session_id, at=at)
    if result.forfeited:
        cause = Cause.FORFEIT if result.departure in QUITTING else Cause.VOID
        ledger.post(rating, -result.forfeited, cause, session_id=result.session_id, at=at)
