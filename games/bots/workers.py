"""A few worker processes at low priority, fed from one bounded queue.

The standard library's pools fall short here. One dead worker breaks ProcessPoolExecutor for good
and can deadlock multiprocessing.Pool, and the former holds up the exit while a worker compiles.
"""

import contextlib
import itertools
import logging
import math
import multiprocessing
import os
import queue
import signal
import threading
import time
from collections import OrderedDict, deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

logger = logging.getLogger(__name__)

T = TypeVar("T")

NICENESS = 10
RESTART_PAUSE_SECONDS = 1.0
LONGEST_PAUSE_SECONDS = 300.0
# No job comes near this, so a worker that stays silent for so long is stuck.
JOB_SECONDS = 30.0
ANSWERS_KEPT = 1024
DEATHS_KEPT = 100


class PoolError(RuntimeError):
    """The workers are too busy, or the one that had the job failed. A later try may work."""


@dataclass(order=True)
class _Job:
    rank: tuple[bool, bool, int]
    call: Callable[[], Any] = field(compare=False)
    future: Future[Any] = field(compare=False)


class Workers:
    """Nothing runs before `start` or `submit`. A worker takes jobs once `prepare` is done."""

    def __init__(self, size: int, queue_limit: int, prepare: Callable[[], None]) -> None:
        self.size = size
        self._queue_limit = queue_limit
        self._prepare = prepare
        self._jobs: queue.PriorityQueue[_Job] = queue.PriorityQueue()
        self._numbers = itertools.count()
        self._started = threading.Lock()
        self._prepared: set[BaseProcess] = set()
        self._answers: OrderedDict[str, Future[Any]] = OrderedDict()
        self._asking = threading.Lock()
        # The causes, until someone takes them.
        self.deaths: deque[str] = deque(maxlen=DEATHS_KEPT)
        self._cannot_start = False
        # When the latest urgent job came, by `time.monotonic`.
        self.urgent_at = -math.inf

    @property
    def ready(self) -> bool:
        return bool(self._prepared)

    @property
    def is_failing(self) -> bool:
        """There is no worker, and the latest died before it could take a job."""
        return self._cannot_start and not self.ready

    @property
    def waiting(self) -> int:
        return self._jobs.qsize()

    def start(self) -> None:
        if self._started.acquire(blocking=False):
            for _ in range(self.size):
                threading.Thread(target=self._keep_a_worker, daemon=True).start()

    def submit(self, call: Callable[[], T], urgent: bool = False, last: bool = False) -> Future[T]:
        """Queue a picklable call, without blocking. Raises PoolError if the queue is full.

        An `urgent` one goes before the others, and a `last` one after them.
        """
        self.start()
        if self.waiting >= self._queue_limit:
            raise PoolError("too many jobs are waiting")
        if urgent:
            self.urgent_at = time.monotonic()
        job = _Job((last, not urgent, next(self._numbers)), call, Future())
        self._jobs.put(job)
        return job.future

    def submit_once(self, question: str, call: Callable[[], T]) -> Future[T]:
        """All who ask one question share one job and its answer, which none can cancel."""
        with self._asking:
            known = self._answers.get(question)
            if known is None or (known.done() and known.exception()):
                known = self._answers[question] = self.submit(call)
                if len(self._answers) > ANSWERS_KEPT:
                    self._answers.popitem(last=False)
        own: Future[T] = Future()
        own.set_running_or_notify_cancel()
        known.add_done_callback(partial(_pass_on, own))
        return own

    def _keep_a_worker(self) -> None:
        pause = RESTART_PAUSE_SECONDS
        while True:
            try:
                self._run_a_worker()
                pause = RESTART_PAUSE_SECONDS
                cause = "it died"
            except Exception as error:
                pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
                cause, self._cannot_start = f"it could not start: {error!r}", True
            self.deaths.append(cause)
            # Logged after the pause, since a worker also stops when the program ends.
            time.sleep(pause)
            logger.warning("Replacing a worker of the computer players: %s", cause)

    def _run_a_worker(self) -> None:
        """Returns when the worker dies, and raises if it was never prepared."""
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_work, args=(theirs, self._prepare), daemon=True)
        with ours:
            with theirs:
                process.start()
            try:
                ours.recv()
                self._prepared.add(process)
                self._cannot_start = False
                while self._pass_on_a_job(process, ours):
                    pass
            finally:
                self._prepared.discard(process)
                process.kill()
                process.join()

    def _pass_on_a_job(self, process: BaseProcess, pipe: Connection) -> bool:
        """Whether the worker is still of use."""
        job = self._jobs.get()
        if not process.is_alive():
            self._jobs.put(job)
            return False
        if not job.future.set_running_or_notify_cancel():
            return True
        with contextlib.suppress(EOFError, OSError):
            pipe.send(job.call)
            if pipe.poll(JOB_SECONDS):
                result, error = pipe.recv()
                if error:
                    job.future.set_exception(PoolError(error))
                else:
                    job.future.set_result(result)
                return True
        job.future.set_exception(PoolError("the worker stopped"))
        return False


def _pass_on(own: Future[T], shared: Future[T]) -> None:
    if error := shared.exception():
        own.set_exception(error)
    else:
        own.set_result(shared.result())


def _work(pipe: Connection, prepare: Callable[[], None]) -> None:
    # Ctrl-C reaches the whole process group, and it is the parent that should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    prepare()
    with contextlib.suppress(EOFError, OSError):
        pipe.send(None)
        while True:
            pipe.send(_attempt(pipe.recv()))


def _attempt(call: Callable[[], Any]) -> tuple[Any, str]:
    try:
        return call(), ""
    except Exception as error:
        logger.exception("A computer players' job failed")
        return None, repr(error)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
