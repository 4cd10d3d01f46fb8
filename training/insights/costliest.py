"""A player's costliest decisions in one session."""

from dataclasses import dataclass
from typing import cast

from django.db.models import QuerySet

from accounts.models import User
from games.engine import SeatView, seat_view
from games.engine.seats import HandIndex
from games.models import DealRecord, Session
from training.insights import judging
from training.models import Slip
from training.puzzles.explaining import Explanation

SHOWN = 3
# A long session's earlier deals are judged only for a member's own page.
LATEST_DEALS = 60


@dataclass(frozen=True)
class Costly:
    slip: Slip
    hand: HandIndex
    view: SeatView
    step: int
    why: Explanation


def waiting(user: User, session: Session) -> QuerySet[DealRecord]:
    latest = session.deals.values_list("number", flat=True).last() or 0
    return judging.unjudged(user).filter(session=session, number__gt=latest - LATEST_DEALS)


def of_session(user: User, session: Session) -> list[Costly]:
    own = Slip.objects.filter(judged__user=user, judged__deal__session=session, is_mistake=True)
    return [
        _costly(slip)
        for slip in own.select_related("judged__deal__session").order_by("-cost", "pk")[:SHOWN]
    ]


def _costly(slip: Slip) -> Costly:
    hand = cast(HandIndex, slip.position.turn)
    view = seat_view(slip.position, hand)
    why = slip.solution.explain(view, slip.solution.tempting)
    return Costly(slip, hand, view, len(slip.position.plays), why)
