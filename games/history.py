"""Past deals, read back for pages."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from msgspec import structs

from games.board.sheet import Sheet
from games.engine import Contract, Deal, Rules
from games.engine.cards import Cards
from games.engine.pules import Pules
from games.engine.rules import Margin
from games.engine.scoring import Outcome, Scores, add, no_scores
from games.engine.seats import HANDS, BySeat, TableSeat
from games.engine.tally import DealResult, Tally
from games.models import DealRecord, Session

# Drawing a line costs far more than adding it up.
LINES_PER_PAGE = 100


@dataclass(frozen=True)
class DealtHand:
    name: str
    cards: Cards
    is_declarer: bool
    is_forehand: bool


def player_names(session: Session) -> BySeat[str]:
    return BySeat(player.name for player in session.participants.select_related("user"))


def whole_sheet(session: Session) -> Sheet:
    """Every finished deal's score, as it was stored: no card is read, and no deal replayed."""
    rules, tally = Rules(session.rules), Tally.blank(session.seats)
    nothing, results = no_scores(session.seats), []
    pules, totals = tally.pules, tally.totals
    finished = session.deals.filter(finished_at__isnull=False)
    for number, contract, declarer, won, margin, stored in finished.values_list(
        "number", "contract", "declarer", "won", "margin", "scores"
    ):
        # The stored scores include the pules' payments, which a sheet does not show apart.
        scores: Scores = BySeat(stored)
        outcome = Outcome(
            Contract(contract),
            None if declarer is None else TableSeat(declarer),
            tricks=nothing,
            trick_points=nothing,
            won=won,
            margin=Margin(margin),
            contract_scores=scores,
            margin_scores=nothing,
        )
        pules, change, _ = pules.after(rules, outcome)
        totals = add(totals, scores)
        results.append(DealResult(number, outcome, change, nothing, pules, totals))
    tally = replace(tally, totals=totals, pules=pules)
    ended = session.ended_at is not None
    names = player_names(session)
    return Sheet.of(names, results, tally, session.pk, ended=ended, element_id="whole-sheet")


def pules_before(row: DealRecord) -> Pules | None:
    earlier = [each for each in whole_sheet(row.session).results if each.number < row.number]
    return earlier[-1].pules if earlier else None


def with_lines(sheet: Sheet, results: Iterable[DealResult]) -> Sheet:
    """Part of a long sheet, under the whole one's totals."""
    return structs.replace(sheet, results=tuple(results))


def as_dealt(row: DealRecord) -> dict[str, Deal | list[DealtHand]]:
    """The context of games/dealt_cards.html, for a row that came from `visible_deals`."""
    deal = row.restore().deal
    names = deal.lineup.by_hand(player_names(row.session))
    hands = [
        DealtHand(names[hand], deal.dealt[hand], hand == deal.declarer, hand == deal.forehand)
        for hand in HANDS
    ]
    return {"deal": deal, "hands": hands}
