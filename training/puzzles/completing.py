"""Puzzles that an operator added with an earlier release lack the odds that explanations need."""

from dataclasses import replace

import msgspec

from games.bots import pool
from training.models import Puzzle
from training.puzzles.explaining import odds_of

AT_ONCE = 10


def complete_while_idle() -> None:
    """Raises PoolError."""
    for puzzle in Puzzle.objects.exclude(content__has_key="odds")[:AT_ONCE]:
        if pool.is_idle():
            find = replace(puzzle.find, odds=odds_of(pool.judge_sync(puzzle.find.view)))
            Puzzle.objects.filter(pk=puzzle.pk).update(content=msgspec.to_builtins(find))
