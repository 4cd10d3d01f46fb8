"""Timing pages in a site that is thrown away afterwards."""

import statistics
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from django.core.management import call_command

from benchmarks.throwaway import throwaway_site

if TYPE_CHECKING:
    from accounts.models import User

ROUNDS = 20
TARGET_MS = 100


def time_pages(user: "User", pages: dict[str, str]) -> bool:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    client = Client(headers={"host": "localhost"})
    client.force_login(user)
    print(f"{'':32}{'queries':>8}{'first ms':>10}{'median ms':>11}{'CPU ms':>8}")
    medians = []
    for name, url in pages.items():
        times, cpu_times = [], []
        for _ in range(ROUNDS):
            with CaptureQueriesContext(connection) as queries:
                started, started_cpu = time.perf_counter(), time.process_time()
                response = client.get(url)
                times.append(1000 * (time.perf_counter() - started))
                cpu_times.append(1000 * (time.process_time() - started_cpu))
            assert response.status_code == 200, url
        cpu = statistics.median(cpu_times)
        medians.append(statistics.median(times))
        print(f"{name:32}{len(queries):8}{times[0]:10.0f}{medians[-1]:11.0f}{cpu:8.0f}")
    return max(medians) < TARGET_MS


def in_throwaway_site(is_fast: Callable[[], bool]) -> None:
    with throwaway_site():
        call_command("migrate", verbosity=0)
        call_command("collectstatic", verbosity=0, interactive=False)
        if not is_fast():
            raise SystemExit(f"A median is over {TARGET_MS} ms.")
