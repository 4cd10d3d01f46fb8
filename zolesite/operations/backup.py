"""Backups that any supported database can write and any can read.

A backup is gzipped JSON, a value a line: the header, then for each table a line that names it
and its columns, followed by its rows, and last a line that counts them. The first release wrote no
such line. Rows are copied as they are, past managers, `save()` and
signals, so ids, times and append-only ledgers come back unchanged. The columns that a
table's line calls sealed are encrypted: see `sealing`.
"""

import gzip
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from django.apps import apps
from django.apps.registry import Apps
from django.db import connection, models, transaction
from django.db.migrations.recorder import MigrationRecorder

from office.models import Chore, Wait
from realtime.models import Presence, Server
from zolesite.models import WorkerDeath
from zolesite.operations import sealing

ROWS_AT_ONCE = 1000
# They describe running processes, which a restored site does not have.
TRANSIENT = (Chore, Presence, Server, Wait, WorkerDeath)


class FirstHeader(msgspec.Struct, tag="zole-backup-1"):
    # Logins are signed with it, and addresses hashed.
    secret_key: str
    migrations: dict[str, list[str]]


class SecondHeader(FirstHeader, tag="zole-backup-2"):
    """Promises the last line."""


class Header(msgspec.Struct, tag="zole-backup-3"):
    key_digest: str
    migrations: dict[str, list[str]]


class End(msgspec.Struct):
    rows: int


class Section(msgspec.Struct, omit_defaults=True):
    table: str
    columns: list[str]
    sealed: list[str] = []

    def converted(self, row: Sequence[Any], convert: Callable[[Any], Any]) -> list[Any]:
        """With its sealed values encrypted or decrypted."""
        places = {place for place, name in enumerate(self.columns) if name in self.sealed}
        return [convert(value) if place in places else value for place, value in enumerate(row)]


def write(path: Path) -> int:
    """Copy one moment of the site, while it runs. Returns the number of rows."""
    encode, count = msgspec.json.Encoder().encode, 0
    # Readable by its owner alone, and under its name only once it is whole.
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / path.name
        draft.touch(mode=0o600)
        with draft.open("wb") as raw:
            with gzip.open(raw, "wb", compresslevel=6) as file, _snapshot():
                file.write(encode(Header(sealing.key_digest(), _applied_migrations())) + b"\n")
                for line in _lines():
                    file.write(encode(line) + b"\n")
                    count += not isinstance(line, Section)
                file.write(encode(End(count)) + b"\n")
            raw.flush()
            os.fsync(raw.fileno())
        draft.replace(path)
    return count


def stored_models(registry: Apps) -> list[type[models.Model]]:
    everything = registry.get_models(include_auto_created=True)
    return [model for model in everything if model._meta.managed and not model._meta.proxy]


def _lines() -> Iterator[Section | tuple[Any, ...]]:
    seal = sealing.Seal()
    for model in stored_models(apps):
        if model not in TRANSIENT:
            fields = model._meta.local_concrete_fields
            columns = [field.attname for field in fields if not field.generated]
            sealed = sealing.SEALED.get(model._meta.db_table, [])
            yield (section := Section(model._meta.db_table, columns, sealed))
            rows: Any = models.QuerySet(model).order_by("pk").values_list(*columns)
            for row in rows.iterator(ROWS_AT_ONCE):
                yield tuple(section.converted(row, seal.close)) if sealed else row


@contextmanager
def _snapshot() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with transaction.atomic():
            execute(["SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"])
            yield
        return
    # On SQLite, atomic() takes the write lock, and every table would wait.
    execute(["BEGIN DEFERRED"])
    try:
        yield
    finally:
        execute(["ROLLBACK"])


def _applied_migrations() -> dict[str, list[str]]:
    applied: dict[str, list[str]] = {}
    installed = {config.label for config in apps.get_app_configs()}
    for app, name in sorted(MigrationRecorder(connection).applied_migrations()):
        if app in installed:
            applied.setdefault(app, []).append(name)
    return applied


def execute(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
