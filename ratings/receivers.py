from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import collecting_own_data
from games import signals
from games.engine.tally import DealResult, Tally
from games.flow.state import Occupant, Options, TableRatings
from ratings import ledger, own_data, table_ratings
from ratings.ledger import settlement


@receiver(signals.seats_changed)
def show_ratings(options: Options, seats: table_ratings.Seats, **kwargs: Any) -> TableRatings:
    return table_ratings.before_play(
        options, seats, ledger.current(table_ratings.account_ids(seats))
    )


@receiver(signals.session_started)
def fix_ratings(
    session_id: int, options: Options, players: Sequence[Occupant], **kwargs: Any
) -> TableRatings:
    return settlement.start(session_id, options, players)


@receiver(signals.deal_finished)
def show_provisional_ratings(
    session_id: int, players: Sequence[Occupant], result: DealResult, tally: Tally, **kwargs: Any
) -> TableRatings | None:
    return settlement.record_deal(session_id, players, result, tally)


@receiver(signals.session_ended)
def settle(session_id: int, **kwargs: Any) -> TableRatings | None:
    return settlement.settle(session_id)


@receiver(collecting_own_data)
def collect(user: User, **kwargs: Any) -> dict[str, Any]:
    return own_data.collect(user)
