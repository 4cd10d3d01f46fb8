"""For what the background jobs ask again and again.

The ORM spends several times longer building such a query than the database does running it.
"""

import json
from collections.abc import Callable, Collection
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeAlias

from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL
from django.utils import timezone

RowsAt: TypeAlias = Callable[[datetime], QuerySet[Any]]

# Stands for the present in a statement that is kept.
_NOW = datetime(1999, 9, 9, 9, 9, 9, tzinfo=UTC)


def any_now(rows_at: RowsAt) -> bool:
    """`rows_at(now).exists()`, built once. It may depend only on the moment, used as it is."""
    statement, values = _built(rows_at)
    adapt = connection.ops.adapt_datetimefield_value
    mark, now = adapt(_NOW), adapt(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(statement, [now if value == mark else value for value in values])
        return cursor.fetchone() is not None


@cache
def _built(rows_at: RowsAt) -> tuple[str, tuple[Any, ...]]:
    return rows_at(_NOW).order_by().values("pk")[:1].query.sql_with_params()


def listed(keys: Collection[int] | Collection[str]) -> RawSQL | Collection[int] | Collection[str]:
    """For `__in`: hundreds of keys as one value, where the ORM would prepare each by itself."""
    if len(keys) < 2:
        return keys
    if connection.vendor == "sqlite":
        return RawSQL("SELECT value FROM json_each(%s)", [json.dumps(list(keys))])
    kind = "text" if isinstance(next(iter(keys)), str) else "bigint"
    return RawSQL(f"SELECT unnest(%s::{kind}[])", [list(keys)])
