"""Fills a site from a backup of this release or an earlier one."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

import msgspec
from django.apps import apps
from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

from zolesite.operations.backup import ROWS_AT_ONCE, Header, Section, execute, stored_models

Row: TypeAlias = list[Any]


class BackupError(Exception):
    pass


def read_header(path: Path) -> Header:
    with _reading(path) as lines:
        return msgspec.json.decode(next(lines, b""), type=Header)


def restore(path: Path) -> int:
    """Replace every row of a migrated database, or none. Returns the number of rows."""
    # SQLite changes a schema only with its checks off, and cannot turn them off in a transaction.
    with _reading(path) as lines, connection.constraint_checks_disabled(), transaction.atomic():
        header = msgspec.json.decode(next(lines), type=Header)
        tables = [model._meta.db_table for model in stored_models(apps)]
        execute(connection.ops.sql_flush(no_style(), tables, allow_cascade=True))
        # The rows go into the schema that they came from, and are migrated with it.
        models_then = stored_models(_migrate_back_to(header))
        by_table, count = {model._meta.db_table: model for model in models_then}, 0
        for section, rows in _batches(lines):
            _insert(by_table[section.table], section.columns, rows)
            count += len(rows)
        execute(connection.ops.sequence_reset_sql(no_style(), models_then))
        connection.check_constraints()
        _migrate_forward()
    return count


def _migrate_back_to(header: Header) -> Apps:
    """Undo the migrations that the backup's site had not had, and give its models."""
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    had = {(app, name) for app, names in header.migrations.items() for name in names}
    for app, name in sorted(had - executor.loader.disk_migrations.keys()):
        if app not in executor.loader.migrated_apps:
            raise BackupError(f"The backup has data of {app}, which these settings leave out")
        raise BackupError(f"The backup is of a later release ({app} has {name}): upgrade first")
    in_order = dict.fromkeys(
        key for leaf in graph.leaf_nodes() for key in graph.forwards_plan(leaf)
    )
    plan = [(graph.nodes[key], True) for key in reversed(in_order) if key not in had]
    return executor.migrate([], plan=plan).apps


def _migrate_forward() -> None:
    # PostgreSQL alters no table whose rows await a deferred check, so check at every step.
    executor = MigrationExecutor(connection, lambda *progress: connection.check_constraints())
    executor.migrate(executor.loader.graph.leaf_nodes())


@contextmanager
def _reading(path: Path) -> Iterator[Iterator[bytes]]:
    # gzip's own checksum and length expose a damaged or cut file.
    try:
        with gzip.open(path, "rb") as file:
            yield iter(file)
    except (
        gzip.BadGzipFile,
        EOFError,
        zlib.error,
        msgspec.DecodeError,
        KeyError,
        ValueError,
    ) as error:
        raise BackupError(f"{path} is not a whole Zole backup: {error}") from None


def _batches(lines: Iterator[bytes]) -> Iterator[tuple[Section, list[Row]]]:
    decode = msgspec.json.Decoder(Section | Row).decode
    section, rows = Section("", []), list[Row]()
    for line in map(decode, lines):
        if rows and (isinstance(line, Section) or len(rows) == ROWS_AT_ONCE):
            yield section, rows
            rows = []
        if isinstance(line, Section):
            section = line
        else:
            rows.append(line)
    if rows:
        yield section, rows


def _insert(model: type[models.Model], columns: list[str], rows: list[Row]) -> None:
    by_name = {field.attname: field for field in model._meta.local_concrete_fields}
    fields, quote = [by_name[column] for column in columns], connection.ops.quote_name
    names = ", ".join(quote(str(field.column)) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    values = [
        [
            field.get_db_prep_save(field.to_python(value), connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in rows
    ]
    with connection.cursor() as cursor:
        statement = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({places})"
        cursor.executemany(statement, values)
