"""Whole sites apart from the tests' own, run as an operator runs them."""

import subprocess
from contextlib import contextmanager

import dj_database_url
from django.conf import settings
from django.db import connections
from django.db.utils import ConnectionHandler

from tests.support.servers import MANAGE, Server, child_environment


class Site:
    """On SQLite in `folder`, unless `env` says otherwise."""

    def __init__(self, folder, **env):
        self.folder = folder
        self.env = {"ZOLE_DATA_DIR": str(folder), "DATABASE_URL": "", "REDIS_URL": "", **env}

    def manage(self, *arguments, **env):
        return subprocess.run(
            [*MANAGE, *map(str, arguments)],
            env=child_environment(self.env | env),
            capture_output=True,
            text=True,
            timeout=120,
        )

    def succeeds(self, *arguments, **env):
        done = self.manage(*arguments, **env)
        assert (done.returncode, done.stderr) == (0, ""), done.stderr
        return done.stdout

    def refusal(self, *arguments, **env):
        """The one line with which a command fails."""
        done = self.manage(*arguments, **env)
        assert done.returncode == 1, done
        assert len(done.stderr.splitlines()) == 1, done.stderr
        return done.stderr

    def server(self, **options):
        return Server(env=self.env, **options)

    def share_key(self):
        """Make the logins that a test creates valid here."""
        self.folder.mkdir(exist_ok=True)
        (self.folder / "secret_key").write_text(settings.SECRET_KEY)
        return self

    @contextmanager
    def as_database(self):
        """Point this thread's queries at the site. Needs pytest-django's blocker lifted."""
        url = self.env["DATABASE_URL"] or f"sqlite:///{self.folder}/zole.sqlite3"
        ours = connections["default"]
        connections["default"] = ConnectionHandler({"default": dj_database_url.parse(url)})[
            "default"
        ]
        try:
            yield
        finally:
            connections["default"].close()
            connections["default"] = ours
