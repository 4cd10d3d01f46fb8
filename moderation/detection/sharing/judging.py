"""Judging a deal's choices within a budget of CPU, one short job for each."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeAlias

from games.engine import Deal
from moderation.detection.sharing.choices import Choice, before, weigh

# A layout that is being solved cannot be interrupted, so both leave room for one more.
DEAL_SECONDS = 0.35
CHOICE_SECONDS = 0.12

# With the seconds of CPU that it took.
Answer: TypeAlias = tuple[Choice | None, float]
Runner: TypeAlias = Callable[[Callable[[], Answer]], Answer]


def here(job: Callable[[], Answer]) -> Answer:
    """In this process, which loads the search."""
    return job()


def judge(deal: Deal, plays: Iterable[int] | None = None, run: Runner = here) -> list[Choice]:
    """`plays` count the deal's cards from 0, and are all by default.

    The last come first, as they cost least. A galds or rondo has no sides, and so no choices.
    """
    if deal.declarer is None:
        return []
    found, left = [], DEAL_SECONDS
    for play in sorted(range(len(deal.plays)) if plays is None else plays, reverse=True):
        if left > 0 and len(before(deal, play).legal_moves()) > 1:
            choice, spent = run(partial(_judge_choice, deal, play, min(left, CHOICE_SECONDS)))
            found += [choice] if choice else []
            left -= spent
    return found[::-1]


def _judge_choice(deal: Deal, play: int, seconds: float) -> Answer:
    from moderation.detection.sharing import solving

    began = time.thread_time()
    solved = solving.solve_choice(deal, play, seconds)
    return (weigh(solved) if solved else None), time.thread_time() - began
