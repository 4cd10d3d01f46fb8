"""A real `manage.py serve` process on the tests' database."""

import json
import os
import signal
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from zolesite.load.processes import Process, free_port

ROOT = Path(__file__).parents[2]
MANAGE = (sys.executable, str(ROOT / "manage.py"))

# Computers hurry and people have time. A "fast" table is for tests of the clock.
QUICK = {"computer": 0.01, "stand_in": 0.01, "trick": 0, "fast": 1, "normal": 90, "result": 90}
# So that a test can play every card of a deal itself.
QUICK["last_card"] = 90


def eventually(check, seconds=20):
    """Wait for something that another process does, and return it."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, f"{check} never came true"
        time.sleep(0.03)
    return result


def child_environment(env=None, **settings):
    """For a process on the tests' data, or on the data that `env` leads to."""
    ours = {
        "DJANGO_SETTINGS_MODULE": "tests.settings",
        "TEST_SERVER_SETTINGS": json.dumps(settings),
    }
    return os.environ | ours | (env or {})


class Server(Process):
    stop_signal = signal.SIGKILL

    def __init__(self, timing=None, env=None, **settings):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.settings = {"TABLE_TIMING": QUICK | (timing or {}), **settings}
        environment = child_environment(env, **self.settings)
        super().__init__([*MANAGE, "serve", "--port", str(port)], port, environment, cwd=ROOT)


class SharedServer:
    """One server for as many tests in a row as ask for the same, since a start takes seconds."""

    def __init__(self):
        self._running, self._server, self._options = ExitStack(), None, None

    def with_options(self, options):
        if options != self._options or self._server.process.poll() is not None:
            self.stop()
            self._server, self._options = self._running.enter_context(Server(**options)), options
        return self._server

    def stop(self):
        self._running.close()
        self._options = None
