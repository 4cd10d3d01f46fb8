"""/healthz and /metrics.

They stand outside Django's middleware, since a monitor asks one process directly, over plain
HTTP and by any name.
"""

import asyncio
import hmac
import json
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from django.conf import settings
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from games.bots import pool
from games.tables.setting_aside import lately_set_aside
from realtime import metrics
from realtime.broadcast.relay import relay
from realtime.connection_pool import pool_watch
from realtime.consumers import SiteConsumer
from realtime.database import DATABASE_FAULTS, in_database
from realtime.presence import heartbeat
from zolesite.operations.status import tables_by_stage

COUNT_WITHIN_SECONDS = 2


def with_probes(pages: Any) -> Any:
    async def application(scope: Any, receive: Any, send: Any) -> None:
        if scope["path"] == "/healthz":
            await _answer(send, *_health())
        elif scope["path"] == "/metrics" and _has_token(scope):
            await _answer(send, HTTPStatus.OK, CONTENT_TYPE_LATEST, await _metrics())
        elif scope["path"] == "/metrics":
            await _answer(send, HTTPStatus.NOT_FOUND, "text/plain", b"Not found\n")
        else:
            await pages(scope, receive, send)

    return application


def _services() -> dict[str, bool]:
    """From the process's own heartbeats, so that asking costs no query."""
    redis = {"redis": relay.is_connected is not False} if relay.is_in_use else {}
    return {"database": heartbeat.is_steady and not pool_watch.is_drained, **redis}


def _health() -> tuple[HTTPStatus, str, bytes]:
    services = _services()
    # Tables play on without Redis, so a balancer should keep sending people here.
    status = HTTPStatus.OK if services["database"] else HTTPStatus.SERVICE_UNAVAILABLE
    report = {name: "ok" if is_up else "down" for name, is_up in services.items()}
    if pool.is_failing():
        report["workers"] = "down"
    return status, "application/json", json.dumps(report).encode() + b"\n"


def _has_token(scope: Any) -> bool:
    given = dict(scope["headers"]).get(b"authorization", b"")
    token = settings.METRICS_TOKEN
    return bool(token) and hmac.compare_digest(given, f"Bearer {token}".encode())


async def _metrics() -> bytes:
    metrics.SOCKETS.set(len(SiteConsumer.open_sockets()))
    for name, is_up in _services().items():
        metrics.UP.labels(name).set(is_up)
    metrics.UP.labels("workers").set(not pool.is_failing())
    with suppress(TimeoutError, *DATABASE_FAULTS):
        counts = await asyncio.wait_for(in_database(tables_by_stage), COUNT_WITHIN_SECONDS)
        for stage, count in counts.items():
            metrics.TABLES.labels(stage).set(count)
        set_aside = in_database(lately_set_aside().count)
        metrics.TABLES_SET_ASIDE.set(await asyncio.wait_for(set_aside, COUNT_WITHIN_SECONDS))
    return generate_latest()


async def _answer(send: Any, status: HTTPStatus, content_type: str, body: bytes) -> None:
    headers = [(b"content-type", content_type.encode()), (b"cache-control", b"no-store")]
    await send({"type": "http.response.start", "status": status.value, "headers": headers})
    await send({"type": "http.response.body", "body": body})
