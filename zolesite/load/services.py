"""A throwaway PostgreSQL and Redis, for the load test and the project's tests."""

import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import psycopg

from zolesite.load.processes import Process, ProcessError, free_port


def postgresql_path() -> str:
    """Debian keeps the server's programs off the PATH."""
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    return os.pathsep.join([*map(str, folders), os.environ.get("PATH", "")])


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
