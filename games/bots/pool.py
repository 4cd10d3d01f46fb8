"""What a server asks of the computer players. The search runs in other processes, never here."""

import asyncio
import importlib
import math
import os
import random
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from games.bots import basic
from games.bots.analysis import Analysis, analyse, require_analysable
from games.bots.judgement import Judgement, choice_of
from games.bots.lessons import ROUNDS, judge_for_review, reason_for_hint
from games.bots.levels import Level, decide
from games.bots.reasons import Reason
from games.bots.workers import PoolError, Workers
from games.engine import Deal, Move, SeatView

__all__ = [
    "PoolError",
    "hint",
    "hint_reason",
    "hint_sync",
    "in_spare_time_sync",
    "is_failing",
    "is_idle",
    "judge_sync",
    "review",
    "review_sync",
    "take_deaths",
    "think",
    "think_fully_sync",
]

T = TypeVar("T")

MOST_WORKERS = 4
QUEUE_LIMIT = 128
# Within a second in all, with time left to pass the answer back or to fall back on `basic`.
THINK_SECONDS = 0.7
ANSWER_SECONDS = 0.85
REASON_SECONDS = 3.0
IDLE_SECONDS = 20.0
# Long enough for the search to compile on a slow machine.
PATIENCE_SECONDS = 120.0


def _load_search() -> None:
    importlib.import_module("games.bots.search.strong")


# One core is left to the server.
_workers = Workers(min(max((os.cpu_count() or 1) - 1, 1), MOST_WORKERS), QUEUE_LIMIT, _load_search)


async def think(level: Level, view: SeatView) -> tuple[Move, ...]:
    """The seat's moves, within a second. `basic` stands in if `strong` cannot answer by then."""
    if level is not Level.STRONG:
        return decide(level, view, random.Random())
    _workers.start()
    if not _workers.ready or len(view.playable) == 1:
        return basic.decide(view)
    call = partial(_think_until, view, _fair_seconds(), time.monotonic() + THINK_SECONDS)
    try:
        return await _run(call, ANSWER_SECONDS, urgent=True)
    except PoolError:
        return basic.decide(view)


async def hint(view: SeatView) -> tuple[Move, ...]:
    """What `strong` would do in turn. It waits for the search to load, unlike `think`."""
    try:
        return await _run_once(f"hint {view!r}", _hint_call(view), PATIENCE_SECONDS)
    except PoolError:
        return basic.decide(view)


def hint_sync(view: SeatView) -> tuple[Move, ...]:
    return asyncio.run(hint(view))


async def hint_reason(view: SeatView, moves: tuple[Move, ...]) -> Reason | None:
    """None if no reason fits, or the workers have no time for one."""
    call = partial(reason_for_hint, view, choice_of(moves))
    try:
        return await _run_once(f"reason {view!r} {moves!r}", call, REASON_SECONDS)
    except PoolError:
        return None


async def review(deal: Deal) -> Analysis:
    """`analyse` in a worker. Raises ValueError as that does, and PoolError."""
    require_analysable(deal)
    return await _run(partial(analyse, deal), PATIENCE_SECONDS)


def review_sync(deal: Deal) -> Analysis:
    return asyncio.run(review(deal))


def judge_sync(view: SeatView, rounds: int = ROUNDS) -> Judgement:
    """One decision of a review, so that a table's move never waits for more. Raises PoolError."""
    return asyncio.run(_run(partial(judge_for_review, view, rounds), PATIENCE_SECONDS))


def in_spare_time_sync(call: Callable[[], T]) -> T:
    """After all that anybody waits for. A move cannot interrupt it, so keep it short.

    Raises PoolError.
    """
    return asyncio.run(_within(PATIENCE_SECONDS, _workers.submit(call, last=True)))


def think_fully_sync(view: SeatView, seed: str) -> tuple[Move, ...]:
    """`strong` with no clock and no stand-in, so the load changes nothing. Raises PoolError."""
    call = partial(decide, Level.STRONG, view, random.Random(seed), math.inf)
    return asyncio.run(_run(call, PATIENCE_SECONDS))


def is_idle() -> bool:
    """Whether nothing waits for the workers, and no table has asked them for a move lately."""
    return not _workers.waiting and time.monotonic() - _workers.urgent_at > IDLE_SECONDS


def is_failing() -> bool:
    return _workers.is_failing


def take_deaths() -> list[str]:
    """Why workers have died since this was last asked."""
    return [_workers.deaths.popleft() for _ in range(len(_workers.deaths))]


def _fair_seconds() -> float:
    return THINK_SECONDS / (1 + _workers.waiting / _workers.size)


def _hint_call(view: SeatView) -> Callable[[], tuple[Move, ...]]:
    # Seeded by the view, so that asking twice gives the same advice.
    return partial(decide, Level.STRONG, view, random.Random(repr(view)), _fair_seconds())


def _think_until(view: SeatView, seconds: float, deadline: float) -> tuple[Move, ...]:
    return decide(Level.STRONG, view, random.Random(), min(seconds, deadline - time.monotonic()))


async def _run(call: Callable[[], T], seconds: float, urgent: bool = False) -> T:
    return await _within(seconds, _workers.submit(call, urgent))


async def _run_once(question: str, call: Callable[[], T], seconds: float) -> T:
    """Asking again costs the workers nothing."""
    return await _within(seconds, _workers.submit_once(question, call))


async def _within(seconds: float, answer: Future[T]) -> T:
    try:
        return await asyncio.wait_for(asyncio.wrap_future(answer), seconds)
    except TimeoutError:
        raise PoolError("no worker answered in time") from None
