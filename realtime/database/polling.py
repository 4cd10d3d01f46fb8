"""For what the background jobs ask again and again.

The ORM spends several times longer building such a query than the database does running it.
"""

import asyncio
import json
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from itertools import chain, compress
from typing import Any, TypeAlias

from django.db import Error, connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL
from django.utils import timezone

from realtime.background import spawn
from realtime.database import in_database

RowsAt: TypeAlias = Callable[[datetime], QuerySet[Any]]

# After this long, each job asks by itself.
PATIENCE_SECONDS = 1.0
# Stands for the present in a statement that is kept.
_NOW = datetime(1999, 9, 9, 9, 9, 9, tzinfo=UTC)


class _Poll:
    """The questions of one turn of the loop, which go to the database as one statement."""

    def __init__(self) -> None:
        self._questions: list[RowsAt] = []

    async def any_now(self, rows_at: RowsAt) -> bool:
        """`rows_at(now).exists()`, built once. It may depend only on the moment, used as it is."""
        if not self._questions:
            self._answers = spawn(self._ask())
        self._questions.append(rows_at)
        answered, _ = await asyncio.wait([self._answers], timeout=PATIENCE_SECONDS)
        found = answered.pop().result() if answered else None
        if found is None:
            # Another job's table may be locked or broken, which must not stop the clocks.
            found = await in_database(_with_rows, [rows_at])
        return rows_at in found

    async def _ask(self) -> set[RowsAt] | None:
        questions, self._questions = self._questions, []
        with suppress(Error):
            return await in_database(_with_rows, questions)
        return None


any_now = _Poll().any_now


def _with_rows(questions: list[RowsAt]) -> set[RowsAt]:
    statements, values = zip(*map(_built, questions), strict=True)
    adapt = connection.ops.adapt_datetimefield_value
    mark, now = adapt(_NOW), adapt(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT " + ", ".join(f"EXISTS ({statement})" for statement in statements),
            [now if value == mark else value for value in chain(*values)],
        )
        return set(compress(questions, cursor.fetchone()))


@cache
def _built(rows_at: RowsAt) -> tuple[str, tuple[Any, ...]]:
    return rows_at(_NOW).order_by().values("pk").query.sql_with_params()


def listed(keys: Collection[int] | Collection[str]) -> RawSQL | Collection[int] | Collection[str]:
    """For `__in`: hundreds of keys as one value, where the ORM would prepare each by itself."""
    if len(keys) < 2:
        return keys
    if connection.vendor == "sqlite":
        return RawSQL("SELECT value FROM json_each(%s)", [json.dumps(list(keys))])
    kind = "text" if isinstance(next(iter(keys)), str) else "bigint"
    return RawSQL(f"SELECT unnest(%s::{kind}[])", [list(keys)])
