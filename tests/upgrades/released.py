"""Opens the sites that released versions wrote. Their files stand for what users have."""

import gzip
import sqlite3
from contextlib import closing, contextmanager

from realtime.models import Server
from tests.support.commands import command
from tests.support.servers import ROOT
from tests.support.sites import Site

CASES = ROOT / "tests" / "cases"
WAYS = ["backup", "database"]


@contextmanager
def opened(release, way, settings, folder):
    """By restoring its backup into the test's database, or by migrating its own."""
    if way == "backup":
        settings.DATA_DIR = folder
        # An earlier test's server may have had a last heartbeat.
        Server.objects.all().delete()
        command("restore", CASES / release / "backup.jsonl.gz")
        yield
        return
    script = gzip.decompress((CASES / release / "database.sql.gz").read_bytes()).decode()
    with closing(sqlite3.connect(folder / "zole.sqlite3")) as database:
        database.executescript(script)
    with Site(folder).as_database():
        command("migrate", verbosity=0)
        yield
