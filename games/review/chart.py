"""The geometry of the chart of the declarer's reachable card points."""

from dataclasses import dataclass

from games.bots.analysis import Analysis
from games.engine.cards import TOTAL_POINTS
from games.engine.rules import HAND_SIZE
from games.engine.seats import HANDS
from games.review.turns import LINES, turns

LEFT, TOP, STEP_WIDTH = 30, 8, 12
PLAYS = HAND_SIZE * len(HANDS)


@dataclass(frozen=True)
class Point:
    x: int
    y: int
    turned: bool


@dataclass(frozen=True)
class Chart:
    points: list[Point]

    left = LEFT
    right = LEFT + STEP_WIDTH * PLAYS
    bottom = TOP + TOTAL_POINTS

    @property
    def levels(self) -> list[tuple[int, int]]:
        return [(points, _y(points)) for points in (0, *LINES, TOTAL_POINTS)]

    @property
    def trick_labels(self) -> list[tuple[int, int]]:
        width = STEP_WIDTH * len(HANDS)
        return [(n + 1, LEFT + n * width + width // 2) for n in range(HAND_SIZE)]


def chart(analysis: Analysis) -> Chart | None:
    """None for mazā zole, which counts no card points."""
    if analysis.start.points is None:
        return None
    worths = [analysis.start, *(step.after for step in analysis.steps)]
    turned = {turn.number + 1 for turn in turns(analysis)}
    return Chart(
        [
            Point(LEFT + STEP_WIDTH * number, _y(worth.points or 0), number in turned)
            for number, worth in enumerate(worths)
        ]
    )


def _y(points: int) -> int:
    return TOP + TOTAL_POINTS - points
