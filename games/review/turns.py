"""The cards that changed a deal's score, with all cards visible."""

from bisect import bisect_right
from dataclasses import dataclass

from games.bots.analysis import Analysis, Step, Worth
from games.engine.cards import Card
from games.engine.scoring import JANI_LOSS_POINTS, JANI_WIN_POINTS, WINNING_POINTS

# The declarer's card points that get out of jaņi, that win, and that win with jaņi.
LINES = (JANI_LOSS_POINTS + 1, WINNING_POINTS, JANI_WIN_POINTS)


@dataclass(frozen=True)
class Turn:
    # Its index in the deal's plays.
    number: int
    step: Step

    @property
    def is_only_jani(self) -> bool:
        return not self.step.turned


def turns(analysis: Analysis) -> list[Turn]:
    return [
        Turn(number, step)
        for number, step in enumerate(analysis.steps)
        if step.turned or _lines_reached(step.before) != _lines_reached(step.after)
    ]


def rescues(analysis: Analysis) -> dict[int, Card]:
    """For each step that changed the winner, the best card that was there to play."""
    return {
        number: next(option.card for option in step.options if option.worth == step.before)
        for number, step in enumerate(analysis.steps)
        if step.turned
    }


def _lines_reached(worth: Worth) -> int:
    return bisect_right(LINES, worth.points or 0)
