"""The site's settings with a throwaway data folder. Servers that tests start use them too."""

import atexit
import json
import os
import shutil
import tempfile

IN_TEST_SERVER = "TEST_SERVER_SETTINGS" in os.environ

if not IN_TEST_SERVER:
    os.environ["ZOLE_DATA_DIR"] = tempfile.mkdtemp(prefix="zole-test-")
    atexit.register(shutil.rmtree, os.environ["ZOLE_DATA_DIR"], ignore_errors=True)

from zolesite.settings import *  # noqa: E402, F403
from zolesite.settings import DATABASES, STATIC_ROOT, STORAGES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if IN_TEST_SERVER:
    globals().update(json.loads(os.environ["TEST_SERVER_SETTINGS"]))
else:
    # The very file that a server with this data folder opens.
    if "sqlite" in DATABASES["default"]["ENGINE"]:
        DATABASES["default"]["TEST"] = {"NAME": str(DATABASES["default"]["NAME"])}
    STATIC_ROOT.mkdir()
    STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
