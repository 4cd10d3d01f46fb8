"""One release at a time: none migrates beside a running server, or opens a later one's data."""

from collections.abc import Sized
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from games.models import Table
from games.tables.state_upgrades import FORMAT
from realtime.presence import DEAD_AFTER, live_servers


def check_before_migrating(plan: Sized = (), **kwargs: Any) -> None:
    loader = MigrationLoader(connection)
    applied = {key for key in loader.applied_migrations if key[0] in settings.OWN_APPS}
    has_formats = ("games", "0002_four_seats_matches_and_state_formats") in applied
    if applied - loader.disk_migrations.keys() or (
        has_formats and Table.objects.filter(due_at__isnull=False, state_format__gt=FORMAT).exists()
    ):
        raise ImproperlyConfigured(
            "A later release has written this database: install that release again, or restore"
            " a backup from before it into an empty database"
        )
    if plan and ("realtime", "0001_initial") in applied and live_servers().exists():
        raise ImproperlyConfigured(
            "A server is running on this database, which must be migrated first: stop every"
            f" server, then start them. A killed one counts for {DEAD_AFTER.seconds} s"
        )
