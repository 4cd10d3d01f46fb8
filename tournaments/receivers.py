from typing import Any

from django.dispatch import receiver

from games import signals
from games.engine.tally import Tally
from games.flow.options import Plan
from games.flow.state import Occupant
from realtime.database import unless_locked
from realtime.presence import outage_ended
from tournaments.online import director, results


@receiver(signals.deal_finished)
def count_deal(table_id: int, plan: Plan, tally: Tally, **kwargs: Any) -> None:
    # This spares every other table a query.
    if plan.keeps_seats:
        results.count_deal(table_id, tally)


@receiver(signals.session_ended)
def finish_table(
    session_id: int, players: tuple[Occupant, ...], tally: Tally, **kwargs: Any
) -> None:
    results.finish_table(session_id, players, tally)


@receiver(outage_ended)
def postpone_rounds(**kwargs: Any) -> None:
    with unless_locked():
        director.postpone()
