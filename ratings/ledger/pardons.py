"""Giving back a gain that was forfeited only because a ban took its owner from the table."""

from collections.abc import Collection

from django.db import transaction

from games.flow.state import Departure
from games.models import Participant
from ratings import ledger
from ratings.ledger.standing import Standing, refunds_of
from ratings.models import Cause, Rating, Result


@transaction.atomic(savepoint=False)
def pardon(user_id: int, session_ids: Collection[int]) -> None:
    """Those of the sessions that have ended. A second call does nothing."""
    # The lock waits for a settlement that is under way. A guest has no rating.
    rating = ledger.lock([user_id], create=False).get(user_id)
    expelled = {"user": user_id, "session__in": session_ids, "departure": Departure.EXPELLED}
    Participant.objects.filter(**expelled).update(departure=Departure.REMOVED)
    results = Result.objects.filter(**expelled)
    for result in results.filter(forfeited__gt=0):
        assert rating is not None
        _give_back(result, rating)
    results.update(departure=Departure.REMOVED)


def _give_back(result: Result, rating: Rating) -> None:
    """A later annulment may swallow some of the gain, and one during the session voids it all."""
    about = {"session_id": result.session_id}
    if result.annulments.filter(undone_at=None).exists():
        ledger.post(rating, result.forfeited, Cause.PARDON, **about)
        ledger.post(rating, -result.forfeited, Cause.VOID, **about)
        return
    refunds = refunds_of([rating.pk])[rating.pk]
    before = Standing.of(rating.pk).value(refunds)
    Result.objects.filter(pk=result.pk).update(forfeited=0)
    ledger.post(rating, Standing.of(rating.pk).value(refunds) - before, Cause.PARDON, **about)
