"""One load test from start to end: the site, then the floor, then the figures."""

import asyncio
import re
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import msgspec
from websockets import WebSocketException

import zolesite
from zolesite.load.cast import Cast
from zolesite.load.measuring import Measurement, measure
from zolesite.load.processes import Process, ProcessError, free_port, neutral_environment
from zolesite.load.services import PostgreSQL, Redis
from zolesite.operations.server import allow_many_sockets

FLOOR_SECONDS = 15
LOG_SHOWN = 3000
ZOLE = (sys.executable, "-m", "zolesite")
KB, MB = 1024, 1024**2


@dataclass(frozen=True)
class Plan:
    tables: int
    seconds: float
    think: float
    lobby: int
    strong_tables: int
    stack: str
    processes: int
    scatter: bool
    database_delay: float


def run(plan: Plan) -> dict[str, Any]:
    allow_many_sockets()
    with ExitStack() as running:
        env = _throwaway_site(plan, running)
        cast = _populate(plan, env)
        if plan.database_delay:
            env["DATABASE_URL"] = _at_a_distance(env, plan.database_delay, running)
        servers = [running.enter_context(_server(env)) for _ in range(plan.processes)]
        site = _measure(servers, cast, plan.seconds, plan.think, plan.scatter)
        logs = "".join(server.log for server in servers)
        complaints = re.findall(r"^\S+ \S+ (?:WARNING|ERROR|CRITICAL) (.*)", logs, re.M)
    port = free_port()
    echo = [sys.executable, "-m", "zolesite.load.floor", str(port), str(site.mean_frame_bytes)]
    with Process(echo, port, env) as server:
        seconds = min(plan.seconds, FLOOR_SECONDS)
        floor = _measure([server], Cast(cast.tables, [], []), seconds, plan.think, spread=1)
    if not site.latencies or not floor.latencies:
        raise ProcessError(f"No move was made in {plan.seconds:g} s. Errors: {site.errors}")
    return _figures(plan, site, floor, complaints)


def _server(env: dict[str, str]) -> Process:
    return Process([*ZOLE, "serve", f"--port={(port := free_port())}"], port, env)


def _at_a_distance(env: dict[str, str], milliseconds: float, running: ExitStack) -> str:
    """The database's URL by way of a slow relay."""
    url, port = env["DATABASE_URL"], free_port()
    direct = urlsplit(url).port
    relay = [
        sys.executable,
        "-m",
        "zolesite.load.distance",
        *map(str, (port, direct, milliseconds)),
    ]
    running.enter_context(Process(relay, port, env))
    return url.replace(f":{direct}/", f":{port}/")


def _measure(servers: list[Process], *how: Any, **options: Any) -> Measurement:
    try:
        return asyncio.run(measure(servers, *how, **options))
    except (OSError, WebSocketException) as error:
        log = servers[0].log[-LOG_SHOWN:]
        raise ProcessError(f"The warm-up failed: {error!r}\n{log}") from None


def _throwaway_site(plan: Plan, running: ExitStack) -> dict[str, str]:
    env = neutral_environment() | {
        "DJANGO_SETTINGS_MODULE": "zolesite.load.settings",
        "PYTHONPATH": str(Path(zolesite.__file__).parents[1]),
        "ZOLE_DATA_DIR": running.enter_context(tempfile.TemporaryDirectory(prefix="zole-load-")),
    }
    if plan.stack == "postgresql":
        env["REDIS_URL"] = running.enter_context(Redis()).url
        env["DATABASE_URL"] = running.enter_context(PostgreSQL()).new_database()
    return env


def _populate(plan: Plan, env: dict[str, str]) -> Cast:
    counts = (plan.tables, plan.strong_tables, plan.lobby)
    script = f"from zolesite.load.populate import main; main{counts}"
    command = [*ZOLE, "shell", "--no-imports", "--verbosity=0", "--command", script]
    done = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    if done.returncode:
        raise ProcessError(f"The throwaway site could not be filled:\n{done.stderr}")
    return msgspec.json.decode(done.stdout, type=Cast)


def _figures(
    plan: Plan, site: Measurement, floor: Measurement, complaints: list[str]
) -> dict[str, Any]:
    def percentile_ms(share: float) -> float:
        return round(site.latencies[int(share * len(site.latencies))] * 1000, 1)

    def cpu_ms(measurement: Measurement) -> float:
        return round(measurement.cpu_seconds / len(measurement.latencies) * 1000, 2)

    errors = {**site.errors, **{line: complaints.count(line) for line in complaints}}
    errors |= {f"floor: {kind}": count for kind, count in floor.errors.items()}
    return {
        "stack": plan.stack,
        "processes": plan.processes,
        "tables": plan.tables,
        "sockets": site.sockets,
        "moves_per_s": round(len(site.latencies) / site.seconds, 1),
        "p50_ms": percentile_ms(0.5),
        "p99_ms": percentile_ms(0.99),
        "cpu_ms_per_move": cpu_ms(site),
        "floor_cpu_ms_per_move": cpu_ms(floor),
        "kb_per_socket": round(
            (site.bytes_in_use[-1] - site.bytes_when_idle) / site.sockets / KB, 1
        ),
        "frame_bytes": site.mean_frame_bytes,
        "memory_mb": [round(size / MB, 1) for size in site.bytes_in_use],
        "lobby_tables_filled": site.lobby_tables_filled,
        "errors": sum(errors.values()),
        "error_kinds": errors,
    }
