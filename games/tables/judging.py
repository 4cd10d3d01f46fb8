"""Gives the pure flow what it may not fetch itself: the time, a new secret and the settings."""

import time
from functools import cache

from django.conf import settings

from games.engine.shuffle import new_seed
from games.flow.advance import advance
from games.flow.commands import Command
from games.flow.options import Options
from games.flow.state import TableState
from games.flow.step import Step
from games.flow.timing import Timing

_timing = cache(Timing)


def timing() -> Timing:
    return _timing(**settings.TABLE_TIMING)


def judge(state: TableState, command: Command) -> Step:
    """Stores nothing. Raises RefusedError or IllegalMoveError."""
    return advance(state, command, time.time(), new_seed(), timing())


def empty_table(options: Options) -> TableState:
    return TableState.empty(options, new_seed())
