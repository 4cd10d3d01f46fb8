"""The site's figures, as the database has them."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.models import Count
from django.utils import timezone

from accounts.models import User
from games.flow.state import Stage
from games.models import Table
from games.tables.clock import due_tables
from games.tables.setting_aside import lately_set_aside
from realtime.presence import live_servers, online_users
from zolesite.operations import startup, workers

OPEN_STAGES = (Stage.WAITING, Stage.DEAL, Stage.RESULT)
OVERDUE = timedelta(seconds=5)


def tables_by_stage() -> dict[str, int]:
    rows = Table.objects.filter(stage__in=OPEN_STAGES).values_list("stage").annotate(Count("pk"))
    return {stage.value: 0 for stage in OPEN_STAGES} | dict(rows)


def site_status() -> dict[str, Any]:
    tables, servers = tables_by_stage(), live_servers()
    return {
        "database": f"{connection.display_name}: {connection.settings_dict['NAME']}",
        "redis": _redis(),
        "servers": servers.count(),
        "accounts": User.objects.filter(is_guest=False).count(),
        "online": online_users().filter(presences__server__in=servers).distinct().count(),
        "tables_playing": tables[Stage.DEAL] + tables[Stage.RESULT],
        "tables_waiting": tables[Stage.WAITING],
        # A waiting table may be past its time, while it calls its players back.
        "tables_overdue": due_tables(timezone.now() - OVERDUE).exclude(stage=Stage.WAITING).count(),
        "tables_set_aside": list(lately_set_aside().values_list("code", flat=True)),
        "worker_deaths": workers.recent_deaths().count(),
    }


def problems(status: dict[str, Any]) -> list[str]:
    checks = {
        "no server is running": not status["servers"],
        "Redis does not answer": status["redis"] == "down",
        "the clock is behind": status["servers"] and status["tables_overdue"],
        "the computer players' workers keep dying": status["worker_deaths"] >= workers.TOO_MANY,
    }
    return [problem for problem, applies in checks.items() if applies]


def _redis() -> str:
    try:
        startup.require_redis()
    except ImproperlyConfigured:
        return "down"
    return "ok" if settings.REDIS_URL else "not used"
