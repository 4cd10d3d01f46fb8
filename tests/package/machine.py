"""A scratch folder that deploy/install and deploy/upgrade take for a Debian machine."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from django.conf import settings

from tests.support.programs import require
from tests.support.proxy import MAIN_CONFIG, write_certificate
from tests.support.servers import ROOT
from tests.support.visitors import Visitor
from zolesite.load.processes import free_port, neutral_environment

NAME = "zole.test"
STAND_INS = """
    adduser apt-get certbot chgrp getent journalctl nginx python3 runuser systemctl systemd-run
"""
FOLDERS = """
    authority bin etc/nginx/conf.d etc/systemd/system/multi-user.target.wants opt run/nginx
    var/lib var/log/nginx
"""
# The daily deals would have each release compile the search.
SETTINGS = "from zolesite.settings import *\nDEAL_DAYS_AHEAD = False\n"


class Machine:
    def __init__(self, root, redis_port=None, **env):
        self.root = root
        for folder in FOLDERS.split():
            (root / folder).mkdir(parents=True)
        self.ports = {port: free_port() for port in ("80", "443", "8001", "8002")}
        facts = {
            "name": NAME,
            "ports": self.ports | {"6379": redis_port or free_port()},
            "nginx": require("nginx", package="nginx", path=f"{os.environ['PATH']}:/usr/sbin"),
            "libraries": sysconfig.get_path("purelib"),
        }
        (root / "machine.json").write_text(json.dumps(facts))
        for name in STAND_INS.split():
            script = f'exec {sys.executable} -I {Path(__file__).parent}/stand_ins.py {name} "$@"'
            (root / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
            (root / "bin" / name).chmod(0o755)
        (root / "etc/nginx/nginx.conf").write_text("events {\n\tworker_connections 768;\n}\n")
        # As root, nginx would work as someone who cannot enter this folder.
        user = "user root;" if os.getuid() == 0 else ""
        (root / "run/nginx/nginx.conf").write_text(user + MAIN_CONFIG)
        write_certificate(root / "authority", NAME)
        routes = [f'connect-to = ":{port}:127.0.0.1:{ours}"' for port, ours in self.ports.items()]
        (root / ".curlrc").write_text("\n".join([*routes, f"cacert = {self.certificate}"]))
        (root / "machine_settings.py").write_text(SETTINGS)
        self.env = neutral_environment() | {
            "PATH": f"{root}/bin:{os.environ['PATH']}",
            "DJANGO_SETTINGS_MODULE": "machine_settings",
            "PGHOST": str(root / "run"),
            **dict.fromkeys(("DESTDIR", "CURL_HOME", "PYTHONPATH"), str(root)),
            **env,
        }

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.succeeds("systemctl", "stop", "nginx", "zole@8001", "zole@8002")

    @property
    def certificate(self):
        return str(self.root / "authority/fullchain.pem")

    def run(self, *command):
        return subprocess.run(
            list(map(str, command)),
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=600,
        )

    def succeeds(self, *command):
        done = self.run(*command)
        assert done.returncode == 0, done.stdout
        return done.stdout

    def fails(self, *command):
        done = self.run(*command)
        assert done.returncode == 1, done.stdout
        return done.stdout

    def zole(self, *arguments):
        return self.succeeds(self.root / "usr/local/bin/zole", *arguments)

    def calls(self, program):
        lines = (self.root / "calls").read_text().splitlines()
        return [line for line in lines if line.startswith(f"{program} ")]

    def visitor(self):
        visitor = Visitor(f"https://127.0.0.1:{self.ports['443']}")
        visitor.verify = self.certificate
        return visitor

    def files(self):
        """Its settings and system files, and the code that runs."""
        folders = [self.root / "etc", self.root / "usr", self.root / "opt/zole/lib"]
        paths = (path for folder in folders for path in folder.rglob("*") if path.is_file())
        return {path: path.read_bytes() for path in paths if path.suffix != ".pyc"}


def checkout(folder):
    """A copy of what a release is built from, for a test to change."""
    for name in (*settings.OWN_APPS, "deploy", "locale", "requirements", "static", "templates"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    return folder
