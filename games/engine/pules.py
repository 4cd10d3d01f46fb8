"""Pules: the stakes that passed deals and lost lielais games leave on the table."""

from dataclasses import dataclass, replace
from enum import StrEnum

from games.engine.rules import Contract, Rules
from games.engine.scoring import Outcome, Scores, add, from_each, no_scores
from games.engine.seats import HANDS, BySeat, TableSeat, table_seats

# From each of the others for a common pule, and to each of them for a leftover personal one.
PULE_STAKE = 1


def personal_pule_price(size: int) -> int:
    """What its owner alone pays when another player takes it."""
    return size * PULE_STAKE


class PuleChange(StrEnum):
    NONE = "none"
    COMMON_WRITTEN = "common_written"
    TWO_WRITTEN = "two_written"
    PERSONAL_WRITTEN = "personal_written"
    OWN_REMOVED = "own_removed"
    COMMON_TAKEN = "common_taken"
    OTHERS_TAKEN = "others_taken"


@dataclass(frozen=True)
class Pules:
    common: int = 0
    # The owners' seats, oldest pule first.
    personal: tuple[TableSeat, ...] = ()
    # How many seats the table has.
    size: int = 3

    def __bool__(self) -> bool:
        return bool(self.common or self.personal)

    @property
    def leftover_scores(self) -> Scores:
        """What the open pules cost if the session ends now."""
        costs = (from_each(owner, -PULE_STAKE, self.size) for owner in self.personal)
        return add(no_scores(self.size), *costs)

    def after(self, rules: Rules, outcome: Outcome) -> tuple["Pules", PuleChange, Scores]:
        """The pules after a deal, what happened to them, and what was paid for it."""
        nothing = no_scores(self.size)
        if rules.has_pules and outcome.contract in (Contract.PASSED, Contract.RONDO):
            if not self and self.size > len(HANDS):
                return replace(self, common=2), PuleChange.TWO_WRITTEN, nothing
            return replace(self, common=self.common + 1), PuleChange.COMMON_WRITTEN, nothing
        declarer = outcome.declarer
        if not self or outcome.contract is not Contract.LIELAIS or declarer is None:
            return self, PuleChange.NONE, nothing
        if not outcome.won:
            pules = replace(self, personal=(*self.personal, declarer))
            return pules, PuleChange.PERSONAL_WRITTEN, nothing
        if declarer in self.personal:
            return self._without(declarer), PuleChange.OWN_REMOVED, nothing
        if self.common:
            pules = replace(self, common=self.common - 1)
            return pules, PuleChange.COMMON_TAKEN, from_each(declarer, PULE_STAKE, self.size)
        owner, price = self.personal[0], personal_pule_price(self.size)
        paid = {declarer: price, owner: -price}
        scores = BySeat(paid.get(seat, 0) for seat in table_seats(self.size))
        return self._without(owner), PuleChange.OTHERS_TAKEN, scores

    def _without(self, owner: TableSeat) -> "Pules":
        oldest = self.personal.index(owner)
        return replace(self, personal=self.personal[:oldest] + self.personal[oldest + 1 :])
