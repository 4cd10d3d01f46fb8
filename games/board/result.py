"""How a deal ended."""

from msgspec import Struct

from games import wording
from games.board.deal_view import DealView, ShownCards
from games.engine import Contract
from games.engine.cards import TOTAL_POINTS
from games.engine.seats import BySeat
from games.engine.tally import DealResult
from realtime.regions import Hidden, Region


class OwnScore(Region, Struct, frozen=True):
    """How the deal went for this player."""

    template = "games/board/own_score.html"
    points: int


class Result(Region, Struct, frozen=True):
    template = "games/board/result.html"
    is_one_off = True
    result: DealResult
    names: BySeat[str]
    conceded: bool
    shown: ShownCards
    # Whether the deal's last trick lies on the field, to be read before the panel covers it.
    after_trick: bool

    @property
    def headline(self) -> str:
        return wording.headline(self.result.outcome, self.names)

    @property
    def contract(self) -> object:
        return wording.CONTRACTS[self.result.outcome.contract]

    @property
    def margin(self) -> object:
        return wording.MARGINS[self.result.outcome.margin]

    @property
    def defender_points(self) -> int:
        return TOTAL_POINTS - (self.result.outcome.declarer_points or 0)

    @property
    def without_tricks(self) -> tuple[int, ...]:
        """The seats that could take none."""
        outcome = self.result.outcome
        return () if outcome.contract is Contract.RONDO else outcome.sitting_out

    @property
    def pule(self) -> object:
        return wording.PULE_CHANGES[self.result.pule_change]

    @property
    def has_pule_payment(self) -> bool:
        return any(self.result.pule_scores)


def result(view: DealView) -> dict[str, Region]:
    return {"verdict": _own_score(view), "result": _result(view)}


def _own_score(view: DealView) -> Region:
    if view.result is None or view.seat is None or not view.shows_played_deal:
        return Hidden("verdict")
    return OwnScore(view.result.scores[view.seat])


def _result(view: DealView) -> Region:
    cards = view.cards
    if view.result is None or cards is None:
        return Hidden("result")
    return Result(
        view.result,
        view.names,
        cards.conceded,
        view.shown,
        after_trick=bool(cards.tricks) and not (cards.conceded or view.shown.claimed),
    )
