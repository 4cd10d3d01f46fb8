"""The running score of a session."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.engine.deal import Deal
from games.engine.pules import PuleChange, Pules
from games.engine.rules import Contract, Rules
from games.engine.scoring import Outcome, Scores, add, no_scores, outcome


@dataclass(frozen=True)
class DealResult:
    """One line of the score sheet."""

    number: int
    outcome: Outcome
    pule_change: PuleChange
    pule_scores: Scores
    # The pules open, and the session's totals, after this deal.
    pules: Pules
    totals: Scores

    @property
    def scores(self) -> Scores:
        return add(self.outcome.scores, self.pule_scores)


@dataclass(frozen=True)
class Tally:
    deals: int = 0
    # Passed deals not counted.
    played: int = 0
    totals: Scores = no_scores(3)
    pules: Pules = Pules()

    @classmethod
    def blank(cls, size: int) -> "Tally":
        return cls(totals=no_scores(size), pules=Pules(size=size))

    @property
    def final_totals(self) -> Scores:
        """The totals if the session ends now, leftover pules settled."""
        return add(self.totals, self.pules.leftover_scores)

    def after(self, deal: Deal) -> tuple["Tally", DealResult]:
        return self.after_outcome(deal.rules, outcome(deal))

    def after_outcome(self, rules: Rules, result: Outcome) -> tuple["Tally", DealResult]:
        """For a deal whose cards are not known, such as one played at a real table."""
        pules, change, paid = self.pules.after(rules, result)
        totals = add(self.totals, result.scores, paid)
        played = self.played + (result.contract is not Contract.PASSED)
        tally = Tally(self.deals + 1, played, totals, pules)
        return tally, DealResult(tally.deals, result, change, paid, pules, totals)


def score_sheet(deals: Iterable[Deal], size: int = 3) -> tuple[list[DealResult], Tally]:
    """Score a session's finished deals in order. `size` is the table's, in case there are none."""
    deals, results = list(deals), []
    tally = Tally.blank(deals[0].lineup.size if deals else size)
    for deal in deals:
        tally, result = tally.after(deal)
        results.append(result)
    return results, tally
