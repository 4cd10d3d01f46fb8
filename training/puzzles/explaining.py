"""A judged decision as it is stored, and what to tell someone who has made their choice in it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from games.bots.judgement import Appraisal, Choice, Judgement
from games.bots.reasons import BARE_FIGURES, Reason, explain
from games.engine import SeatView

# The shares of an Appraisal: wins, wins_heavily, loses_heavily and takes_trick.
Odds: TypeAlias = tuple[float, float, float, float]
# Enough that one layout in thousands is not rounded to a certainty.
DECIMALS = 4


@dataclass(frozen=True)
class Explanation:
    better: Choice
    worse: Choice
    cost: float
    reason: Reason | None


def odds_of(judgement: Judgement) -> dict[Choice, Odds]:
    def rounded(each: Appraisal) -> Odds:
        shares = (each.wins, each.wins_heavily, each.loses_heavily, each.takes_trick)
        wins, heavily, loses, trick = (round(share, DECIMALS) for share in shares)
        return wins, heavily, loses, trick

    return {each.choice: rounded(each) for each in judgement.appraisals}


def explanation(
    view: SeatView,
    worths: Mapping[Choice, float],
    odds: Mapping[Choice, Odds],
    answers: Collection[Choice],
    worse: Choice,
) -> Explanation:
    """Against the first answer that has a telling reason, as a reason is true of one pair."""
    judgement = Judgement(tuple(Appraisal(c, worths[c], worths[c], 0, *odds[c]) for c in odds))
    found = [
        Explanation(
            answer,
            worse,
            worths[answer] - worths[worse],
            explain(view, judgement, answer, worse) if odds else None,
        )
        for answer in answers
    ]
    return min(
        found, key=lambda e: (e.reason is None, e.reason and e.reason.motive in BARE_FIGURES)
    )
