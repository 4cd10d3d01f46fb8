"""The decisions that speak most for shared cards, as a case's page shows them."""

from dataclasses import dataclass

from accounts.models import User
from games import history
from games.access import visible_deals
from games.engine import Contract, SeatView, seat_view
from games.engine.cards import Card
from games.engine.seats import HANDS
from games.history import DealtHand
from games.models import DealRecord
from games.wording import CONTRACTS
from moderation.detection.sharing.choices import Choice, before
from moderation.detection.sharing.detector import TELLING
from moderation.models import Evidence


@dataclass(frozen=True)
class ShownDecision:
    row: DealRecord
    contract: str
    declarer: str
    player: str
    view: SeatView
    played: Card
    # Who had played to the trick, ending with the player.
    order: list[str]
    hidden: list[DealtHand]
    # How often the card was among the best, in the layouts that fit the view.
    percent: int


def decisions(evidence: list[Evidence], moderator: User) -> list[ShownDecision]:
    """The most telling first, whichever of the case's findings they come from."""
    filed = {
        (deal_id, Choice._make(choice))
        for each in evidence
        for deal_id, choice in each.facts.get("telling", ())
    }
    rows = visible_deals(moderator).in_bulk({deal_id for deal_id, _ in filed})
    ranked = sorted(filed, key=lambda pair: (-pair[1].weight, pair[0]))
    return [_shown(rows[pk], choice) for pk, choice in ranked[:TELLING] if pk in rows]


def _shown(row: DealRecord, choice: Choice) -> ShownDecision:
    deal = row.restore().deal
    at, names = before(deal, choice.play), deal.lineup.by_hand(history.player_names(row.session))
    assert at.turn is not None
    assert deal.declarer is not None
    hidden = [
        DealtHand(names[hand], at.hand(hand), hand == deal.declarer, hand == deal.forehand)
        for hand in HANDS
        if hand != at.turn
    ]
    return ShownDecision(
        row,
        str(CONTRACTS[Contract(row.contract)]),
        names[deal.declarer],
        names[at.turn],
        seat_view(at, at.turn),
        deal.plays[choice.play],
        [names[hand] for hand in (*at.trick.by_seat, at.turn)],
        sorted(hidden, key=lambda hand: hand.is_declarer),
        round(100 * choice.chance),
    )
