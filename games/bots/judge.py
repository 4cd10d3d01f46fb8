"""Judges a decision. The search is loaded only when the first one is asked for."""

from games.bots.judgement import Judgement
from games.engine import SeatView


def judge(view: SeatView, seed: str, rounds: int, *, solving: bool = True) -> Judgement:
    """Appraise the choices of the seat in turn, in two or more independent rounds of layouts.

    The same arguments give the same answer. Without `solving` the playouts stand in for the solver.
    This loads the search into the calling process: a server goes through `games.bots.pool`.
    """
    if view.seat is None or view.seat != view.turn:
        raise ValueError("this seat has nothing to decide")
    from games.bots.search.appraising import appraise

    appraisals = appraise(view, view.seat, seed, rounds, solving)
    return Judgement(tuple(sorted(appraisals, key=lambda each: -each.worth)))
