"""Throwaway servers on free loopback ports, for the load test and the project's tests."""

import os
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from typing import Any, Self

START_WITHIN_SECONDS = 120
STOP_WITHIN_SECONDS = 20
# What would lead a child process to the real site.
SITE_VARIABLES = ("ZOLE_", "DATABASE_URL", "REDIS_URL", "EMAIL_", "GOOGLE_CLIENT_", "NUMBA_CACHE")


class ProcessError(Exception):
    pass


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def neutral_environment() -> dict[str, str]:
    return {name: text for name, text in os.environ.items() if not name.startswith(SITE_VARIABLES)}


def forget_site_variables() -> None:
    """For a process that must not reach the real site itself. A compiled search may be shared."""
    for name in os.environ.keys() - neutral_environment().keys() - {"NUMBA_CACHE_DIR"}:
        del os.environ[name]


class Process:
    """A program that listens on `port`. After `stop` it can `start` again."""

    stop_signal = signal.SIGTERM

    def __init__(
        self, command: Sequence[str], port: int, env: Mapping[str, str] | None = None, **popen: Any
    ) -> None:
        self.port = port
        self._command, self._popen = command, {"env": env, **popen}
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115

    def __enter__(self) -> Self:
        try:
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *exception: object) -> None:
        self.stop()
        self._log.close()

    def start(self) -> Self:
        self.launch()
        return self.wait_until_ready()

    def launch(self) -> None:
        self.process = subprocess.Popen(
            self._command, stdout=self._log, stderr=subprocess.STDOUT, **self._popen
        )

    def wait_until_ready(self) -> Self:
        deadline = time.monotonic() + START_WITHIN_SECONDS
        while not self.is_ready():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise ProcessError(f"{self._command[0]} did not start:\n{self.log}")
            time.sleep(0.03)
        return self

    def is_ready(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self) -> None:
        self.process.send_signal(self.stop_signal)
        try:
            self.process.wait(STOP_WITHIN_SECONDS)
        except subprocess.TimeoutExpired:
            self.kill()

    def kill(self) -> None:
        """kill -9."""
        self.process.kill()
        self.process.wait()

    @property
    def log(self) -> str:
        size = os.fstat(self._log.fileno()).st_size
        return os.pread(self._log.fileno(), size, 0).decode(errors="replace")
