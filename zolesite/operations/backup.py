"""Backups that any supported database can write and any can read.

A backup is gzipped JSON, a value a line: the header, then for each table a line that names it
and its columns, followed by its rows. Rows are copied as they are, past managers, `save()` and
signals, so ids, times and append-only ledgers come back unchanged.
"""

import gzip
import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

import msgspec
from django.apps import apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.recorder import MigrationRecorder

from realtime.models import Presence, Server

ROWS_AT_ONCE = 1000
# They describe running processes, which a restored site does not have.
TRANSIENT = (Presence, Server)

Row: TypeAlias = list[Any]


class BackupError(Exception):
    pass


class Header(msgspec.Struct, tag="zole-backup-1"):
    # Logins are signed with it, and addresses hashed.
    secret_key: str
    migrations: dict[str, list[str]]


class Section(msgspec.Struct):
    table: str
    columns: list[str]


def write(path: Path) -> int:
    """Copy one moment of the site, while it runs. Returns the number of rows."""
    encode, count = msgspec.json.Encoder().encode, 0
    # Readable by its owner alone, and under its name only once it is whole.
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / path.name
        draft.touch(mode=0o600)
        with draft.open("wb") as raw:
            with gzip.open(raw, "wb", compresslevel=6) as file, _snapshot():
                file.write(encode(Header(settings.SECRET_KEY, _applied_migrations())) + b"\n")
                for line in _lines():
                    file.write(encode(line) + b"\n")
                    count += not isinstance(line, Section)
            raw.flush()
            os.fsync(raw.fileno())
        draft.replace(path)
    return count


def read_header(path: Path) -> Header:
    with _reading(path) as lines:
        return msgspec.json.decode(next(lines, b""), type=Header)


def restore(path: Path) -> int:
    """Replace every row of a migrated database, or none. Returns the number of rows."""
    by_table, count = {model._meta.db_table: model for model in _models()}, 0
    with _reading(path) as lines, transaction.atomic():
        _require_same_schema(msgspec.json.decode(next(lines), type=Header))
        operations = connection.ops
        _execute(operations.sql_flush(no_style(), list(by_table), allow_cascade=True))
        for section, rows in _batches(lines):
            _insert(by_table[section.table], section.columns, rows)
            count += len(rows)
        _execute(operations.sequence_reset_sql(no_style(), list(by_table.values())))
    return count


def _models() -> list[type[models.Model]]:
    everything = apps.get_models(include_auto_created=True)
    return [model for model in everything if model._meta.managed and not model._meta.proxy]


def _lines() -> Iterator[Section | tuple[Any, ...]]:
    for model in _models():
        if model not in TRANSIENT:
            fields = model._meta.local_concrete_fields
            columns = [field.attname for field in fields if not field.generated]
            yield Section(model._meta.db_table, columns)
            rows: Any = models.QuerySet(model).order_by("pk").values_list(*columns)
            yield from rows.iterator(ROWS_AT_ONCE)


@contextmanager
def _snapshot() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with transaction.atomic():
            _execute(["SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"])
            yield
        return
    # On SQLite, atomic() takes the write lock, and every table would wait.
    _execute(["BEGIN DEFERRED"])
    try:
        yield
    finally:
        _execute(["ROLLBACK"])


def _applied_migrations() -> dict[str, list[str]]:
    applied: dict[str, list[str]] = {}
    installed = {config.label for config in apps.get_app_configs()}
    for app, name in sorted(MigrationRecorder(connection).applied_migrations()):
        if app in installed:
            applied.setdefault(app, []).append(name)
    return applied


def _require_same_schema(header: Header) -> None:
    applied = _applied_migrations()
    for app, names in header.migrations.items():
        if app not in applied:
            raise BackupError(f"The backup has data of {app}, which these settings leave out")
        if names != applied[app]:
            raise BackupError(
                f"The backup is of another release ({app} is at {names[-1]}): "
                "restore it with that release, and upgrade afterwards"
            )


@contextmanager
def _reading(path: Path) -> Iterator[Iterator[bytes]]:
    # gzip's own checksum and length expose a damaged or cut file.
    try:
        with gzip.open(path, "rb") as file:
            yield iter(file)
    except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError, KeyError) as error:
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


def _execute(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
