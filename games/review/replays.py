"""A deal that was played again, beside its original."""

from dataclasses import dataclass, replace

from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from games import history, wording
from games.access import finished_deals
from games.engine import Deal, outcome
from games.engine.seats import HandIndex, Lineup
from games.models import DealRecord


@dataclass(frozen=True)
class Go:
    """How one hand fared: at the fewest seats and without pules, so that two can be compared."""

    name: str
    contract: object
    # Who declared it, unless this hand did.
    other_declarer: str
    declarer_points: int | None
    score: int


@dataclass(frozen=True)
class Comparison:
    original_id: int
    then: Go
    now: Go


def at_fewest_seats(deal: Deal) -> Deal:
    """As it is played again: at three seats, unless it is Rondo, which needs its dealer."""
    return deal if deal.rules.has_rondo else replace(deal, lineup=Lineup())


def compared(row: DealRecord, hand: HandIndex, viewer: User | AnonymousUser) -> Comparison | None:
    """None unless this deal is a replay, of one that the viewer may see."""
    deal = row.restore()
    if deal.shuffle:
        return None
    original = finished_deals(viewer).filter(replays__table=row.session.table_id).first()
    if original is None or original.restore().deal.dealt != deal.deal.dealt:
        return None
    return Comparison(original.pk, _go(original, hand), _go(row, hand))


def _go(row: DealRecord, hand: HandIndex) -> Go:
    deal = row.restore().deal
    result = outcome(plain := at_fewest_seats(deal))
    names = deal.lineup.by_hand(history.player_names(row.session))
    return Go(
        names[hand],
        wording.CONTRACTS[result.contract],
        "" if deal.declarer is None or deal.declarer == hand else names[deal.declarer],
        result.declarer_points,
        result.scores[plain.lineup.seat_of(hand)],
    )
