"""A real `manage.py serve` process on the tests' database."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]

# Computers hurry and people have time. A "fast" table is for tests of the clock.
QUICK = {"computer": 0.01, "stand_in": 0.01, "trick": 0, "fast": 1, "normal": 90, "result": 90}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(check, seconds=20):
    """Wait for something that another process does, and return it."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, f"{check} never came true"
        time.sleep(0.03)
    return result


class Server:
    def __init__(self, timing=None, env=None, **settings):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.settings = {"TABLE_TIMING": QUICK | (timing or {}), **settings}
        self.env = env or {}
        self.process = None
        self._log = tempfile.TemporaryFile("w+")  # noqa: SIM115

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.kill()
        self._log.close()

    def start(self):
        env = {
            "DJANGO_SETTINGS_MODULE": "tests.settings",
            "TEST_SERVER_SETTINGS": json.dumps(self.settings),
        }
        self.process = subprocess.Popen(
            [sys.executable, "manage.py", "serve", "--port", str(self.port)],
            cwd=ROOT,
            env=os.environ | env | self.env,
            stdout=self._log,
            stderr=subprocess.STDOUT,
        )
        eventually(self._is_listening, seconds=90)
        return self

    def kill(self):
        """kill -9."""
        self.process.kill()
        self.process.wait()

    @property
    def log(self):
        return os.pread(self._log.fileno(), 10**7, 0).decode()

    def _is_listening(self):
        assert self.process.poll() is None, self.log
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
