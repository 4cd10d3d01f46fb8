from collections.abc import Iterable
from typing import Self

from msgspec import Struct

from games import wording
from games.engine.pules import Pules
from games.engine.rules import Contract, Margin
from games.engine.scoring import Scores
from games.engine.seats import BySeat, TableSeat
from games.engine.tally import DealResult, Tally
from realtime.regions import Region


class SheetLine(Region, Struct, frozen=True):
    template = "games/board/sheet_line.html"
    blanks = ("number", "session_id", "deal_id")
    number: int
    contract: Contract
    margin: Margin
    declarer: TableSeat | None
    scores: Scores
    # Either gives the link to the deal's review.
    session_id: int | None = None
    deal_id: int | None = None

    @property
    def contract_name(self) -> object:
        return wording.CONTRACTS[self.contract]

    @property
    def margin_name(self) -> object:
        return wording.MARGINS[self.margin]

    @classmethod
    def of(
        cls, result: DealResult, *, session_id: int | None = None, deal_id: int | None = None
    ) -> Self:
        outcome = result.outcome
        facts = outcome.contract, outcome.margin, outcome.declarer, result.scores
        return cls(result.number, *facts, session_id, deal_id)


class Sheet(Region, Struct, frozen=True):
    """A score sheet, or its last lines."""

    template = "games/board/sheet.html"
    is_one_off = True
    names: BySeat[str]
    results: tuple[DealResult, ...]
    totals: Scores
    pules: Pules | None
    # What the leftover pules cost, once the session has ended.
    leftover: Scores | None
    element_id: str
    # For the links to the deals' reviews.
    session_id: int | None

    @property
    def lines(self) -> list[SheetLine]:
        return [SheetLine.of(result, session_id=self.session_id) for result in self.results]

    @property
    def carried(self) -> Scores | None:
        """The totals of the deals before the first line, if there were any."""
        if not self.results or (first := self.results[0]).number == 1:
            return None
        return BySeat(total - own for total, own in zip(first.totals, first.scores, strict=True))

    @property
    def has_leftover(self) -> bool:
        return any(self.leftover or ())

    @property
    def personal_pules(self) -> list[int]:
        return (
            [self.pules.personal.count(seat) for seat in range(self.pules.size)]
            if self.pules
            else []
        )

    @classmethod
    def of(
        cls,
        names: BySeat[str],
        results: Iterable[DealResult],
        tally: Tally,
        session_id: int | None,
        *,
        ended: bool,
        element_id: str = "sheet",
    ) -> Self:
        lines = tuple(results)
        if ended:
            leftover = tally.pules.leftover_scores
            return cls(names, lines, tally.final_totals, None, leftover, element_id, session_id)
        return cls(names, lines, tally.totals, tally.pules, None, element_id, session_id)
