"""The site's settings with throwaway data. Servers that tests start use them too.

With TEST_STACK=postgresql, each test process starts its own PostgreSQL and Redis.
"""

import atexit
import gc
import json
import os
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

from zolesite.load.processes import forget_site_variables
from zolesite.load.services import PostgreSQL, Redis
from zolesite.operations.server import COLLECT_AFTER_OBJECTS

# As a running server has it. With Python's own, every process is slower to start and to test.
gc.set_threshold(COLLECT_AFTER_OBJECTS)

IN_TEST_SERVER = "TEST_SERVER_SETTINGS" in os.environ

if not IN_TEST_SERVER:
    # The developer's own settings may lead to a real site.
    forget_site_variables()
    # Compiled once for all runs, until its source changes.
    os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parents[1] / ".cache" / "numba"))
    _throwaway = ExitStack()
    atexit.register(_throwaway.close)
    # In memory if there is room, as SQLite waits for the disk at every commit.
    _roomy = os.access("/dev/shm", os.W_OK) and shutil.disk_usage("/dev/shm").free > 2**30
    _folder = tempfile.TemporaryDirectory(
        prefix="zole-test-", dir="/dev/shm" if _roomy else None, ignore_cleanup_errors=True
    )
    os.environ["ZOLE_DATA_DIR"] = _throwaway.enter_context(_folder)
    if os.environ.get("TEST_STACK") == "postgresql":
        os.environ["REDIS_URL"] = _throwaway.enter_context(Redis()).url
        _postgresql = _throwaway.enter_context(PostgreSQL(durable=False))
        os.environ["DATABASE_URL"] = f"{_postgresql.address}/zole_tests"

from zolesite.settings import *  # noqa: E402, F403
from zolesite.settings import DATABASES, MIDDLEWARE, STORAGES  # noqa: E402

# A test that wants a day makes it.
DEAL_DAYS_AHEAD = False
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if IN_TEST_SERVER:
    globals().update(json.loads(os.environ["TEST_SERVER_SETTINGS"]))
else:
    # The very database that a server with these variables opens.
    DATABASES["default"]["TEST"] = {"NAME": str(DATABASES["default"]["NAME"])}
    # Static files are the servers' job. This would start an event loop for each test request.
    MIDDLEWARE.remove("servestatic.middleware.ServeStaticMiddleware")
    STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
