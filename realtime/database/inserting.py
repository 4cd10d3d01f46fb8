"""For the rows that every deal adds, where `save` spends most of its time building the SQL."""

from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

M = TypeVar("M", bound=Model)


def insert(row: M) -> M:
    """Store a new row and give it its id. Like `bulk_create`, it sends no signals."""
    connection = connections[DEFAULT_DB_ALIAS]
    statement, fields = _built(type(row))
    values = [field.get_db_prep_save(field.pre_save(row, True), connection) for field in fields]
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(statement, values)
            row.pk = cursor.lastrowid
        else:
            cursor.execute(f"{statement} RETURNING id", values)
            (row.pk,) = cursor.fetchone()
    return row


@cache
def _built(model: type[Model]) -> tuple[str, list["Field[Any, Any]"]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({marks})", fields
