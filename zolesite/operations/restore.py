"""Fills a site from a backup of this release or an earlier one."""

from pathlib import Path
from typing import Any

from django.apps import apps
from django.apps.registry import Apps
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

from games.flow.state import Stage
from games.models import Table
from games.tables import stored_state
from zolesite.operations.backup import TRANSIENT, FirstHeader, Header, execute, stored_models
from zolesite.operations.backup_file import BackupError, BackupFile, Row
from zolesite.operations.sealing import LOST_WITH_THE_KEY

QUOTE_LENGTH = 40


def restore(path: Path) -> int:
    """Replace every row of a migrated database, or none. Returns the number of rows."""
    file = BackupFile(path)
    # SQLite changes a schema only with its checks off, and cannot turn them off in a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        tables = [model._meta.db_table for model in stored_models(apps)]
        execute(connection.ops.sql_flush(no_style(), tables, allow_cascade=True))
        # The rows go into the schema that they came from, and are migrated with it.
        models_then = stored_models(_migrate_back_to(file.header))
        count = _fill(file, models_then)
        execute(connection.ops.sequence_reset_sql(no_style(), models_then))
        connection.check_constraints()
        _migrate_forward()
        _check_open_tables(file)
    return count


def _fill(file: BackupFile, models_then: list[type[models.Model]]) -> int:
    by_table, count = {model._meta.db_table: model for model in models_then}, 0
    missing = by_table.keys() - {model._meta.db_table for model in TRANSIENT}
    for section, first_line, rows in file.batches():
        missing.discard(section.table)
        if not rows or (file.lacks_its_key and section.table in LOST_WITH_THE_KEY):
            continue
        try:
            _insert(by_table[section.table], section.columns, rows, first_line)
        except KeyError as error:
            raise file.damage(f"the site has no table or column {error}") from None
        except ValueError as error:
            raise file.damage(str(error)) from None
        count += len(rows)
    # This is what shows that a backup of the first release was cut short.
    if missing:
        raise file.damage(f"it has no table {min(missing)}")
    return count


def _check_open_tables(file: BackupFile) -> None:
    for code, text in Table.objects.exclude(stage=Stage.CLOSED).values_list("code", "state"):
        try:
            stored_state.decode(text)
        except stored_state.UnreadableError as error:
            raise file.damage(f"the state of table {code} cannot be read: {error}") from None


def _migrate_back_to(header: FirstHeader | Header) -> Apps:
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


def _insert(
    model: type[models.Model], columns: list[str], rows: list[Row], first_line: int
) -> None:
    by_name = {field.attname: field for field in model._meta.local_concrete_fields}
    fields, quote = [by_name[column] for column in columns], connection.ops.quote_name
    names = ", ".join(quote(str(field.column)) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    values = [_values(fields, row, line) for line, row in enumerate(rows, start=first_line)]
    with connection.cursor() as cursor:
        statement = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({places})"
        cursor.executemany(statement, values)


def _values(fields: "list[models.Field[Any, Any]]", row: Row, line: int) -> list[Any]:
    if len(row) != len(fields):
        raise ValueError(f"line {line} has {len(row)} values instead of {len(fields)}")
    values = []
    for field, value in zip(fields, row, strict=True):
        try:
            parsed = field.to_python(value)
            if isinstance(parsed, int) and abs(parsed) > models.BigIntegerField.MAX_BIGINT:
                raise OverflowError
            values.append(field.get_db_prep_save(parsed, connection))
        except (ValidationError, ValueError, TypeError, OverflowError):
            quoted = repr(value)[:QUOTE_LENGTH]
            raise ValueError(f"line {line}: {field.attname} cannot be {quoted}") from None
    return values
