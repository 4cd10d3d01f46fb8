import asyncio
import os
import random
import select
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from games.bots import Level, decide, pool, workers
from games.bots.analysis import analyse
from games.bots.workers import PoolError, Workers
from games.engine import seat_view
from tests.games.bots.positions import BIDS, declared, finished

PATIENCE = 60


def opening_view(contract, seed=0):
    deal = declared(contract, seed)
    return seat_view(deal, deal.turn)


def basic_choice(view):
    return decide(Level.BASIC, view, random.Random())


@pytest.fixture(scope="module")
def disputed_view():
    """A position in which `strong` always differs from `basic`."""
    views = (opening_view("zole", seed) for seed in range(100))
    return next(
        view
        for view in views
        if all(decide(Level.STRONG, view, random.Random(n)) != basic_choice(view) for n in range(6))
    )


@pytest.fixture
def idle(monkeypatch):
    """Workers with nothing to load."""
    monkeypatch.setattr(workers, "RESTART_PAUSE_SECONDS", 0.01)
    idle = Workers(1, 2, int)
    assert idle.submit(os.getpid).result(PATIENCE) != os.getpid()
    return idle


def test_a_worker_loads_the_cached_search_and_answers(disputed_view):
    for contract in ("lielais", "maza_zole"):
        deal = finished(contract, 0)
        assert analyse(deal) == pool.review_sync(deal)
    assert pool.hint_sync(disputed_view) == pool.hint_sync(disputed_view)
    assert pool.hint_sync(disputed_view) != basic_choice(disputed_view)


def test_strong_plays_once_the_search_is_loaded(disputed_view, monkeypatch):
    monkeypatch.setattr(pool, "THINK_SECONDS", PATIENCE)
    monkeypatch.setattr(pool, "ANSWER_SECONDS", PATIENCE)
    pool.hint_sync(disputed_view)
    choices = {asyncio.run(pool.think(Level.STRONG, disputed_view)) for _ in range(3)}
    assert choices != {basic_choice(disputed_view)}


def test_a_crowd_of_tables_all_get_legal_moves():
    views = [opening_view(contract, seed) for contract in BIDS for seed in range(10)]

    async def crowd():
        return await asyncio.gather(*(pool.think(Level.STRONG, view) for view in views))

    for view, moves in zip(views, asyncio.run(crowd()), strict=True):
        assert moves
        assert all(move.value in view.playable for move in moves)


def test_basic_stands_in_while_the_search_loads(disputed_view, monkeypatch):
    loading = Workers(1, 2, partial(time.sleep, PATIENCE))
    monkeypatch.setattr(pool, "_workers", loading)
    assert asyncio.run(pool.think(Level.STRONG, disputed_view)) == basic_choice(disputed_view)
    assert not loading.waiting


def test_basic_stands_in_when_the_workers_are_busy(disputed_view, idle, monkeypatch):
    monkeypatch.setattr(pool, "_workers", idle)
    monkeypatch.setattr(pool, "ANSWER_SECONDS", 0.01)
    stuck = idle.submit(partial(time.sleep, PATIENCE), urgent=True)
    while not stuck.running():
        time.sleep(0.01)
    for _ in range(3):
        assert asyncio.run(pool.think(Level.STRONG, disputed_view)) == basic_choice(disputed_view)
    assert pool.hint_sync(disputed_view) == basic_choice(disputed_view)
    with pytest.raises(PoolError, match="too many jobs"):
        pool.review_sync(finished("zole", 0))


def test_a_move_goes_before_a_review(idle):
    idle.submit(partial(time.sleep, 0.3), urgent=True)
    while idle.waiting:
        time.sleep(0.01)
    review, move = idle.submit(time.monotonic), idle.submit(time.monotonic, urgent=True)
    assert move.result(PATIENCE) < review.result(PATIENCE)


def test_a_worker_runs_at_low_priority(idle):
    assert idle.submit(partial(os.nice, 0)).result(PATIENCE) >= workers.NICENESS


def test_a_failed_job_spares_the_worker_and_a_dead_worker_is_replaced(idle):
    first = idle.submit(os.getpid).result(PATIENCE)
    with pytest.raises(PoolError, match="ValueError"):
        idle.submit(partial(int, "QC")).result(PATIENCE)
    assert idle.submit(os.getpid).result(PATIENCE) == first
    with pytest.raises(PoolError, match="stopped"):
        idle.submit(partial(os._exit, 1)).result(PATIENCE)
    assert idle.submit(os.getpid).result(PATIENCE) != first


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_a_busy_worker_dies_with_its_parent(ending):
    code = """
import functools, signal, time
from games.bots.workers import Workers
signal.signal(signal.SIGINT, signal.default_int_handler)
job = functools.partial(exec, "import time; print('busy', flush=True); time.sleep(120)")
Workers(1, 1, int).submit(job).result()
"""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    root = Path(__file__).parents[3]
    with subprocess.Popen([sys.executable, "-c", code], cwd=root, **options) as parent:
        assert parent.stdout.readline() == b"busy\n"
        parent.send_signal(ending)
        # The worker shares the pipe, which therefore closes only when both are gone.
        assert select.select([parent.stdout], [], [], workers.JOB_SECONDS / 2)[0]
        assert parent.stdout.read() == b""


def test_a_hint_and_its_reason_are_worked_out_once_however_often_they_are_asked(monkeypatch):
    view, jobs, submit = opening_view("zole", 101), [], Workers.submit
    monkeypatch.setattr(Workers, "submit", lambda *job: jobs.append(job) or submit(*job))
    monkeypatch.setattr(pool, "REASON_SECONDS", PATIENCE)

    async def ask():
        return (moves := await pool.hint(view)), await pool.hint_reason(view, moves)

    async def ask_from_many_tabs():
        return [*await asyncio.gather(*(ask() for _ in range(20))), await ask()]

    first, *others = asyncio.run(ask_from_many_tabs())
    assert (others, len(jobs)) == ([first] * 20, 2)


def test_a_shared_job_outlives_an_asker_and_a_failed_one_is_tried_again(idle):
    slow = partial(time.sleep, 0.1)
    assert not idle.submit_once("slow", slow).cancel()
    assert idle.submit_once("slow", slow).result(PATIENCE) is None
    with pytest.raises(PoolError):
        idle.submit_once("number", partial(int, "QC")).result(PATIENCE)
    assert idle.submit_once("number", partial(int, "7")).result(PATIENCE) == 7


def test_work_for_spare_time_waits_for_all_that_came_after_it():
    workers = Workers(1, 4, int)
    workers.submit(partial(time.sleep, 0.2), urgent=True)
    spare, awaited = workers.submit(time.monotonic, last=True), workers.submit(time.monotonic)
    assert awaited.result(PATIENCE) < spare.result(PATIENCE)
