"""Cleaning up after a test that commits."""

from contextlib import suppress

from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from django.core.management.color import no_style
from django.db import OperationalError, connection

# Django's own flush spends most of its time on writing these again.
KEPT = {model._meta.db_table for model in (ContentType, Permission)}


def empty_tables():
    tables = connection.introspection.django_table_names(only_existing=True, include_views=False)
    statements = connection.ops.sql_flush(no_style(), sorted({*tables} - KEPT))
    ContentType.objects.clear_cache()
    # On PostgreSQL it can deadlock with the jobs of a running server.
    for _ in range(3):
        with suppress(OperationalError):
            return connection.ops.execute_sql_flush(statements)
    return connection.ops.execute_sql_flush(statements)
