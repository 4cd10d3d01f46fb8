import json

import pytest
from django.db import connection


# Marked so that the run on PostgreSQL repeats it on that stack.
@pytest.mark.django_db
def test_it_plays_reports_and_leaves_the_site_alone(site):
    unreachable = {"DATABASE_URL": f"postgresql:///zole?host={site.folder}"}
    options = f"--tables 3 --lobby 3 --seconds 2 --think 0.1 --stack {connection.vendor} --json"
    if connection.vendor == "postgresql":
        options += " --processes 2 --scatter --database-delay 1"
    figures = json.loads(site.succeeds("loadtest", *options.split(), **unreachable))
    assert (figures["errors"], figures["sockets"]) == (0, 12)
    assert 0 < figures["p50_ms"] <= figures["p99_ms"]
    assert figures["moves_per_s"] > 0
    assert figures["cpu_ms_per_move"] > figures["floor_cpu_ms_per_move"]
    assert "kb_per_socket" in figures
    assert {path.name for path in site.folder.iterdir()} == {"secret_key"}
