"""Notes each logged error in memory. The settings load it before any model.

Only what stands in the source code is noted. A message's values, an exception's text and a
request's path may each hold a secret or a hidden card, so they stay in the log.
"""

import hashlib
import logging
import traceback
from collections import Counter
from pathlib import PurePath
from typing import NamedTuple

from django.conf import settings

KINDS_HELD = 100
FRAMES_SHOWN = 12


class Caught(NamedTuple):
    title: str
    trace: str

    @property
    def fingerprint(self) -> str:
        last_step = self.trace.rpartition("\n")[2]
        return hashlib.sha256(f"{self.title}\n{last_step}".encode()).hexdigest()


class Catcher(logging.Handler):
    """It writes nothing, as an error may come from the event loop or a broken transaction."""

    def __init__(self) -> None:
        super().__init__()
        self._caught = Counter[Caught]()

    def emit(self, record: logging.LogRecord) -> None:
        # Django logs some of a visitor's faults as errors.
        if getattr(record, "status_code", 500) >= 500:
            self.hold(Counter([describe(record)]))

    def hold(self, errors: Counter[Caught]) -> None:
        with self.lock:  # type: ignore[union-attr]
            for caught, count in errors.items():
                if caught in self._caught or len(self._caught) < KINDS_HELD:
                    self._caught[caught] += count

    def take(self) -> Counter[Caught]:
        with self.lock:  # type: ignore[union-attr]
            taken, self._caught = self._caught, Counter()
        return taken


def catcher() -> Catcher:
    return next(each for each in logging.getLogger().handlers if isinstance(each, Catcher))


def describe(record: logging.LogRecord) -> Caught:
    kind, _, trace = record.exc_info or (None, None, None)
    if match := getattr(getattr(record, "request", None), "resolver_match", None):
        where = f"/{match.route}"
    elif record.name.partition(".")[0] in settings.OWN_APPS and isinstance(record.msg, str):
        where = record.msg.replace("%s", "…").replace("%r", "…").replace("%d", "…")
    else:
        where = record.name
    steps = [
        _step(frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(trace)
    ] or [_step(record.pathname, record.lineno, record.funcName)]
    return Caught(f"{kind.__name__}: {where}" if kind else where, "\n".join(steps[-FRAMES_SHOWN:]))


def _step(path: str, line: int, function: str) -> str:
    return f"{'/'.join(PurePath(path).parts[-3:])}:{line} {function}"
