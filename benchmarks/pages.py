"""Times the lobby, profiles and leaderboards on a large site, built in a throwaway folder.

python -m benchmarks.pages [--players 5000] [--sessions 50000]
"""

import argparse
import os
import statistics
import tempfile
import time

import django

from zolesite.load.processes import forget_site_variables

ROUNDS = 20
TARGET_MS = 100


def measure(players: int, sessions: int) -> bool:
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from benchmarks.large_site import build

    call_command("migrate", verbosity=0)
    call_command("collectstatic", verbosity=0, interactive=False)
    by_activity = build(players, sessions)
    busiest, typical = by_activity[0], by_activity[len(by_activity) // 2]
    client = Client(headers={"host": "localhost"})
    client.force_login(busiest)
    pages = {
        "lobby": "/lobby/",
        "friends": "/friends/",
        "leaderboards": "/ratings/",
        "leaderboards, last page": "/ratings/?page=9999",
        "search": "/players/?q=speletajs",
        f"profile, {typical.results.count()} sessions": f"/players/{typical.username}/",
        f"profile, {busiest.results.count()} sessions": f"/players/{busiest.username}/",
        "statistics of the same player": f"/statistics/{busiest.pk}/",
    }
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=5000)
    parser.add_argument("--sessions", type=int, default=50_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        # None of an operator's settings may lead this to a real database.
        forget_site_variables()
        os.environ.update(ZOLE_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="zolesite.settings")
        django.setup()
        if not measure(options.players, options.sessions):
            raise SystemExit(f"A median is over {TARGET_MS} ms.")


if __name__ == "__main__":
    main()
