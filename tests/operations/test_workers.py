"""A site whose computer players cannot start says so."""

import json
import re

from tests.support.servers import eventually
from tests.support.sites import Site
from tests.support.visitors import Visitor


def test_dying_workers_show_in_status_health_and_metrics(tmp_path):
    # Only the workers import numba.
    (tmp_path / "numba.py").write_text("raise ImportError('this Python is too new')")
    site = Site(tmp_path / "site", ZOLE_METRICS_TOKEN="token", PYTHONPATH=str(tmp_path))
    with site.server() as server:
        monitor = Visitor(server.url)
        assert monitor.open("/healthz").json() == {"database": "ok"}
        assert json.loads(site.succeeds("status", "--json"))["worker_deaths"] == 0
        # This has the day dealt, which needs the workers.
        monitor.open("/daily/")
        eventually(lambda: server.log.count("Replacing a worker") >= 2, 60)
        eventually(lambda: "workers keep dying" in site.manage("status").stderr, 60)
        assert monitor.open("/healthz").json() == {"database": "ok", "workers": "down"}
        figures = monitor.open("/metrics", headers={"Authorization": "Bearer token"}).text
    assert 'zole_service_up{service="workers"} 0.0' in figures
    assert float(re.search(r"^zole_worker_deaths_total (.*)", figures, re.M)[1]) >= 3
