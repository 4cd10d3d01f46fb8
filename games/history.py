"""Past deals, read back for pages."""

from dataclasses import dataclass

from games.board.sheet import Sheet
from games.engine import Deal, score_sheet
from games.engine.cards import Cards
from games.engine.seats import HANDS, BySeat
from games.models import DealRecord, Session


@dataclass(frozen=True)
class DealtHand:
    name: str
    cards: Cards
    is_declarer: bool
    is_forehand: bool


def player_names(session: Session) -> BySeat[str]:
    return BySeat(player.name for player in session.participants.select_related("user"))


def whole_sheet(session: Session) -> Sheet:
    """Every finished deal's score. It shows no card."""
    finished = session.deals.filter(finished_at__isnull=False)
    results, tally = score_sheet((row.restore().deal for row in finished), session.seats)
    ended = session.ended_at is not None
    return Sheet.of(player_names(session), results, tally, ended=ended, element_id="whole-sheet")


def as_dealt(row: DealRecord) -> dict[str, Deal | list[DealtHand]]:
    """The context of games/dealt_cards.html, for a row that came from `visible_deals`."""
    deal = row.restore().deal
    names = deal.lineup.by_hand(player_names(row.session))
    hands = [
        DealtHand(names[hand], deal.dealt[hand], hand == deal.declarer, hand == deal.forehand)
        for hand in HANDS
    ]
    return {"deal": deal, "hands": hands}
