from collections.abc import Iterable
from typing import Self

from msgspec import Struct

from games import wording
from games.engine.pules import Pules
from games.engine.scoring import Scores
from games.engine.seats import BySeat
from games.engine.tally import DealResult, Tally
from realtime.regions import Region


class Sheet(Region, Struct, frozen=True):
    """A score sheet, or its last lines."""

    template = "games/board/sheet.html"
    names: BySeat[str]
    results: tuple[DealResult, ...]
    totals: Scores
    pules: Pules | None
    # What the leftover pules cost, once the session has ended.
    leftover: Scores | None
    element_id: str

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
        *,
        ended: bool,
        element_id: str = "sheet",
    ) -> Self:
        if ended:
            leftover = tally.pules.leftover_scores
            return cls(names, tuple(results), tally.final_totals, None, leftover, element_id)
        return cls(names, tuple(results), tally.totals, tally.pules, None, element_id)
