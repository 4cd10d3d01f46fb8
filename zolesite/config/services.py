"""Django's settings for the database, Redis, mail and Google, from the operator's variables."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from zolesite.config import environment, hosts

POOL = {
    "min_size": 2,
    "max_size": 20,
    "timeout": 10,
    # The pool's pauses between attempts double, so a new series finds a restart sooner.
    "reconnect_timeout": 2,
}
# Without these, a database host that vanishes would hold every table for a quarter of an hour.
POSTGRESQL_TIMEOUTS = {"connect_timeout": 5, "keepalives_idle": 10, "tcp_user_timeout": 15_000}
REDIS_TIMEOUTS = {"socket_connect_timeout": 1, "socket_timeout": 1}
LOCAL_CACHE = {"MAX_ENTRIES": 20_000}
SMTP_PORTS = {"smtp": 587, "smtps": 465}


def database(data_dir: Path) -> dict[str, Any]:
    example = "postgresql://user:password@host:5432/name"
    if environment.url("DATABASE_URL", ("postgresql", "postgres"), example) is None:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": data_dir / "zole.sqlite3",
            "OPTIONS": {
                # Without WAL and IMMEDIATE, concurrent writers fail instead of waiting their turn.
                "init_command": f"PRAGMA journal_mode=WAL; PRAGMA synchronous={_sqlite_sync()}",
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
            },
        }
    config = dj_database_url.parse(os.environ["DATABASE_URL"].strip(), conn_health_checks=True)
    if not config["NAME"]:
        raise ImproperlyConfigured(f"DATABASE_URL names no database: it must look like {example}")
    return {**config, "OPTIONS": {"pool": POOL, **POSTGRESQL_TIMEOUTS, **config.get("OPTIONS", {})}}


def _sqlite_sync() -> str:
    choice = (os.environ.get("ZOLE_SQLITE_SYNC") or "full").strip().upper()
    if choice not in ("FULL", "NORMAL"):
        raise ImproperlyConfigured("ZOLE_SQLITE_SYNC must be full or normal")
    return choice


def redis_url() -> str:
    example = "redis://host:6379/0"
    url = environment.url("REDIS_URL", ("redis", "rediss", "unix"), example)
    if url and url.scheme != "unix" and not (url.path.strip("/") or "0").isdecimal():
        raise ImproperlyConfigured(f"REDIS_URL must look like {example}")
    return os.environ["REDIS_URL"].strip() if url else ""


def channel_layers(redis: str) -> dict[str, Any]:
    """A single process needs none: see realtime.broadcast.groups."""
    if not redis:
        return {}
    # Redis shares published messages among its numbered databases, which may be other sites'.
    number = redis.partition("?")[0].rpartition("/")[2]
    prefix = f"zole{number if number.isdecimal() else 0}"
    return {
        "default": {
            # The other layer of channels-redis drops messages and does not outlive a restart.
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [{"address": redis, **REDIS_TIMEOUTS}], "prefix": prefix},
        }
    }


def cache(redis: str, name: str) -> dict[str, Any]:
    if redis:
        backend = "zolesite.backends.cache.RedisOrLocalCache"
        return {"BACKEND": backend, "LOCATION": redis, "OPTIONS": REDIS_TIMEOUTS}
    return {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": name,
        "OPTIONS": LOCAL_CACHE,
    }


@dataclass(frozen=True)
class Smtp:
    host: str
    port: int
    user: str
    password: str
    uses_ssl: bool
    uses_starttls: bool
    sender: str


def smtp() -> Smtp | None:
    example = "smtp://user:password@host:587"
    url = environment.url("EMAIL_URL", tuple(SMTP_PORTS), example)
    if url is None:
        return None
    if not url.hostname:
        raise ImproperlyConfigured(f"EMAIL_URL must look like {example}")
    if "@" not in (sender := os.environ.get("EMAIL_FROM", "")):
        raise ImproperlyConfigured("EMAIL_URL needs EMAIL_FROM, such as zole@example.org")
    return Smtp(
        url.hostname,
        url.port or SMTP_PORTS[url.scheme],
        unquote(url.username or ""),
        unquote(url.password or ""),
        uses_ssl=url.scheme == "smtps",
        uses_starttls=url.scheme == "smtp" and url.hostname not in (*hosts.LOOPBACK, "::1"),
        sender=sender,
    )


def google_keys() -> dict[str, str] | None:
    client_id, secret = os.environ.get("GOOGLE_CLIENT_ID"), os.environ.get("GOOGLE_CLIENT_SECRET")
    if client_id and secret:
        return {"client_id": client_id, "secret": secret}
    if client_id or secret:
        raise ImproperlyConfigured("Set both GOOGLE_CLIENT_ID and GOOGLE_CLIENT_SECRET, or neither")
    return None
