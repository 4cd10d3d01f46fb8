"""Throwaway servers on free loopback ports, for the load test and the project's tests."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import psycopg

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


def postgresql_path() -> str:
    """Debian keeps the server's programs off the PATH."""
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    return os.pathsep.join([*map(str, folders), os.environ.get("PATH", "")])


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


class Redis(Process):
    def __init__(self) -> None:
        program, port = _program("redis-server", "redis-server"), free_port()
        super().__init__([program, "--bind", "127.0.0.1", "--port", str(port), "--save", ""], port)
        self.url = f"redis://127.0.0.1:{port}/0"


class PostgreSQL(Process):
    # Its "fast" shutdown, which does not wait for clients to leave.
    stop_signal = signal.SIGINT

    def __init__(self, durable: bool = True) -> None:
        initdb = _program("initdb", "postgresql", postgresql_path())
        port, password = free_port(), os.urandom(12).hex()
        self._folder = Path(tempfile.mkdtemp(prefix="zole-postgresql-"))
        (self._folder / "password").write_text(password)
        as_owner: dict[str, Any] = {"cwd": self._folder}
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            as_owner["user"] = "nobody"
            shutil.chown(self._folder, "nobody")
            shutil.chown(self._folder / "password", "nobody")
        setup = "-D data -U zole --pwfile password -A scram-sha-256 -E UTF8 --no-locale --no-sync"
        subprocess.run([initdb, *setup.split()], check=True, capture_output=True, **as_owner)
        options = f"-D data -h 127.0.0.1 -p {port} -c unix_socket_directories= -c fsync={durable}"
        super().__init__(
            [str(Path(initdb).with_name("postgres")), *options.split()], port, **as_owner
        )
        self.address = f"postgresql://zole:{password}@127.0.0.1:{port}"

    def __exit__(self, *exception: object) -> None:
        super().__exit__()
        shutil.rmtree(self._folder)

    def is_ready(self) -> bool:
        try:
            psycopg.connect(f"{self.address}/postgres").close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self) -> str:
        """The URL of an empty database."""
        name = f"zole_{os.urandom(4).hex()}"
        with psycopg.connect(f"{self.address}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{self.address}/{name}"


def _program(name: str, package: str, path: str | None = None) -> str:
    if found := shutil.which(name, path=path):
        return found
    raise ProcessError(f"{name} is not installed. On Debian: sudo apt-get install {package}")
