"""What happens before a server listens. Any number of them may be starting at once."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from zolesite.config.services import REDIS_TIMEOUTS

# Any number, as long as every server uses the same.
MIGRATION_LOCK = 0x7A6F6C65
# A process that freezes in a transaction loses its locks, and nobody waits for them meanwhile.
SERVER_TIMEOUTS = "-c lock_timeout=5s -c idle_in_transaction_session_timeout=15s"


def require_database() -> None:
    if connection.vendor != "postgresql":
        return
    import psycopg

    try:
        # Not through the pool, which would wait and then hide the cause.
        psycopg.connect(**connection.get_connection_params()).close()
    except psycopg.Error as error:
        cause = str(error).partition("\n")[0]
        raise ImproperlyConfigured(f"DATABASE_URL: cannot reach PostgreSQL: {cause}") from None


def require_site() -> None:
    """For commands that would otherwise mistake a wrong folder for an empty site."""
    require_database()
    executor = MigrationExecutor(connection)
    name = connection.settings_dict["NAME"]
    if not executor.loader.applied_migrations:
        raise ImproperlyConfigured(f"{name} holds no site: check ZOLE_DATA_DIR and DATABASE_URL")
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise ImproperlyConfigured(f"{name} is of an older release: run `migrate` first")


def require_redis() -> None:
    if not settings.REDIS_URL:
        return
    import redis

    try:
        with redis.Redis.from_url(settings.REDIS_URL, **REDIS_TIMEOUTS) as client:
            client.ping()
    except (redis.RedisError, TypeError, ValueError) as error:
        raise ImproperlyConfigured(f"REDIS_URL: cannot reach Redis: {error}") from None


@contextmanager
def right_to_serve() -> Iterator[None]:
    """Without Redis, a second server would neither share rate limits nor pass on chat."""
    with _lock_file("serve.lock").open("a") as file:
        kind = locks.LOCK_SH if settings.REDIS_URL else locks.LOCK_EX
        if not locks.lock(file, kind | locks.LOCK_NB):
            raise ImproperlyConfigured(
                f"Another server is using {settings.DATA_DIR}: stop it, choose another "
                "ZOLE_DATA_DIR, or set DATABASE_URL and REDIS_URL to run several"
            )
        yield


def migrate() -> None:
    try:
        with _turn_on_this_machine(), _turn_in_the_database():
            call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        raise ImproperlyConfigured(f"Cannot set up the database: {error}") from None


def limit_waits() -> None:
    """For a server's connections only, as a migration, a backup or a restore may take long."""
    if connection.vendor == "postgresql":
        os.environ["PGOPTIONS"] = f"{SERVER_TIMEOUTS} {os.environ.get('PGOPTIONS', '')}"
        connection.close()
        connection.close_pool()  # type: ignore[attr-defined]


def collect_static_files() -> None:
    """Only when they have changed, as another process may be serving them."""
    stamp, current = settings.DATA_DIR / "static.stamp", _static_fingerprint()
    manifest = Path(settings.STATIC_ROOT) / "staticfiles.json"
    with _turn_on_this_machine():
        if not (manifest.exists() and stamp.exists() and stamp.read_text() == current):
            call_command("collectstatic", interactive=False, verbosity=0)
            stamp.write_text(current)


def _static_fingerprint() -> str:
    digest = hashlib.sha256()
    files = [
        (name, storage.path(name)) for finder in get_finders() for name, storage in finder.list([])
    ]
    for name, path in sorted(files):
        digest.update(name.encode() + Path(path).read_bytes())
    return digest.hexdigest()


def _lock_file(name: str) -> Path:
    path: Path = settings.DATA_DIR / name
    try:
        path.touch()
    except OSError as error:
        raise ImproperlyConfigured(f"ZOLE_DATA_DIR: cannot write there: {error}") from None
    return path


@contextmanager
def _turn_on_this_machine() -> Iterator[None]:
    with _lock_file("start.lock").open("a") as file:
        locks.lock(file, locks.LOCK_EX)
        yield


@contextmanager
def _turn_in_the_database() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
