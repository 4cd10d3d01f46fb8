from collections.abc import Iterable
from typing import Self

from msgspec import Struct

from games import wording
from games.engine.pules import Pules
from games.engine.rules import SEATS
from games.engine.scoring import NO_SCORES, Scores
from games.engine.tally import DealResult, Tally
from realtime.regions import Region


class Sheet(Region, Struct, frozen=True):
    """A score sheet, or its last lines."""

    template = "games/board/sheet.html"
    names: tuple[str, ...]
    results: tuple[DealResult, ...] = ()
    totals: Scores = NO_SCORES
    pules: Pules | None = None
    # What the leftover pules cost, once the session has ended.
    leftover: Scores = NO_SCORES
    element_id: str = "sheet"

    @property
    def lines(self) -> list[tuple[DealResult, object, object]]:
        return [
            (
                result,
                wording.CONTRACTS[result.outcome.contract],
                wording.MARGINS[result.outcome.margin],
            )
            for result in self.results
        ]

    @property
    def has_leftover(self) -> bool:
        return any(self.leftover)

    @property
    def personal_pules(self) -> list[int]:
        return [self.pules.personal.count(seat) for seat in SEATS] if self.pules else []

    @classmethod
    def of(
        cls,
        names: tuple[str, ...],
        results: Iterable[DealResult],
        tally: Tally,
        *,
        ended: bool,
        element_id: str = "sheet",
    ) -> Self:
        if ended:
            leftover = tally.pules.leftover_scores
            return cls(names, tuple(results), tally.final_totals, None, leftover, element_id)
        return cls(names, tuple(results), tally.totals, tally.pules, NO_SCORES, element_id)
