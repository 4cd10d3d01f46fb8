"""Pules: the stakes that passed deals and lost lielais games leave on the table."""

from dataclasses import dataclass, replace
from enum import StrEnum

from games.engine.rules import SEATS, Contract, Rules
from games.engine.scoring import NO_SCORES, Outcome, Scores, add, from_each

COMMON_PULE_STAKE = 1
PERSONAL_PULE_PRICE = 3
LEFTOVER_PULE_STAKE = 1


class PuleChange(StrEnum):
    NONE = "none"
    COMMON_WRITTEN = "common_written"
    PERSONAL_WRITTEN = "personal_written"
    OWN_REMOVED = "own_removed"
    COMMON_TAKEN = "common_taken"
    OTHERS_TAKEN = "others_taken"


@dataclass(frozen=True)
class Pules:
    common: int = 0
    # The owners' seats, oldest pule first.
    personal: tuple[int, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.common or self.personal)

    @property
    def leftover_scores(self) -> Scores:
        """What the open pules cost if the session ends now."""
        return add(NO_SCORES, *(from_each(owner, -LEFTOVER_PULE_STAKE) for owner in self.personal))

    def after(self, rules: Rules, outcome: Outcome) -> tuple["Pules", PuleChange, Scores]:
        """The pules after a deal, what happened to them, and what was paid for it."""
        if rules.has_pules and outcome.contract is Contract.PASSED:
            return replace(self, common=self.common + 1), PuleChange.COMMON_WRITTEN, NO_SCORES
        declarer = outcome.declarer
        if not self or outcome.contract is not Contract.LIELAIS or declarer is None:
            return self, PuleChange.NONE, NO_SCORES
        if not outcome.won:
            pules = replace(self, personal=(*self.personal, declarer))
            return pules, PuleChange.PERSONAL_WRITTEN, NO_SCORES
        if declarer in self.personal:
            return self._without(declarer), PuleChange.OWN_REMOVED, NO_SCORES
        if self.common:
            pules = replace(self, common=self.common - 1)
            return pules, PuleChange.COMMON_TAKEN, from_each(declarer, COMMON_PULE_STAKE)
        owner = self.personal[0]
        paid = {declarer: PERSONAL_PULE_PRICE, owner: -PERSONAL_PULE_PRICE}
        return self._without(owner), PuleChange.OTHERS_TAKEN, tuple(paid.get(s, 0) for s in SEATS)

    def _without(self, owner: int) -> "Pules":
        oldest = self.personal.index(owner)
        return replace(self, personal=self.personal[:oldest] + self.personal[oldest + 1 :])
