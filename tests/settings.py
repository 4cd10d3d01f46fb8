"""The site's settings with throwaway data. Servers that tests start use them too.

With TEST_STACK=postgresql, each test process starts its own PostgreSQL and Redis.
"""

import atexit
import json
import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

from zolesite.load.processes import forget_site_variables
from zolesite.load.services import PostgreSQL, Redis

IN_TEST_SERVER = "TEST_SERVER_SETTINGS" in os.environ

if not IN_TEST_SERVER:
    # The developer's own settings may lead to a real site.
    forget_site_variables()
    # Compiled once for all runs, until its source changes.
    os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parents[1] / ".cache" / "numba"))
    _throwaway = ExitStack()
    atexit.register(_throwaway.close)
    _folder = tempfile.TemporaryDirectory(prefix="zole-test-", ignore_cleanup_errors=True)
    os.environ["ZOLE_DATA_DIR"] = _throwaway.enter_context(_folder)
    if os.environ.get("TEST_STACK") == "postgresql":
        os.environ["REDIS_URL"] = _throwaway.enter_context(Redis()).url
        _postgresql = _throwaway.enter_context(PostgreSQL(durable=False))
        os.environ["DATABASE_URL"] = f"{_postgresql.address}/zole_tests"

from zolesite.settings import *  # noqa: E402, F403
from zolesite.settings import DATA_DIR, DATABASES, STORAGES  # noqa: E402

# A test that wants a day makes it.
DEAL_DAYS_AHEAD = False
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if IN_TEST_SERVER:
    globals().update(json.loads(os.environ["TEST_SERVER_SETTINGS"]))
else:
    # The very database that a server with these variables opens.
    DATABASES["default"]["TEST"] = {"NAME": str(DATABASES["default"]["NAME"])}
    # Empty, as every new test client would scan the files that a server has collected.
    STATIC_ROOT = DATA_DIR / "no-static"
    STATIC_ROOT.mkdir()
    STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
