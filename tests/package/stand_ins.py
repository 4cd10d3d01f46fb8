"""The programs of a Debian machine, for deploy/ to run against a scratch folder.

They start the real site, nginx, pip and psql, with every path inside that folder and every port a
free one on loopback. Any other call is only written down.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
import venv
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path

ROOT = Path(os.environ["DESTDIR"])
MACHINE = json.loads((ROOT / "machine.json").read_text())
UNITS = ROOT / "etc/systemd/system"


def moved(text):
    text = re.sub(r"(?<![\w/])/(etc|opt|run|var)/", rf"{ROOT}\g<0>", text)
    return re.sub(r"\b(80|443|6379|800[12])\b(?![/\w-])", lambda port: port_for(port[0]), text)


def port_for(number):
    return str(MACHINE["ports"][number])


def site_environment():
    pairs = re.findall(r"^(\w+)=(.*)", (ROOT / "etc/zole.env").read_text(), re.MULTILINE)
    found = {name: moved(value) for name, value in pairs}
    if "REDIS_URL" in found:
        found["REDIS_URL"] = f"redis://127.0.0.1:{port_for('6379')}/0"
    return os.environ | found | {"PGUSER": "zole"}


def process_of(unit):
    with suppress(OSError):
        pid = int((ROOT / f"run/{unit}.pid").read_text())
        if Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z":
            return pid
    return None


def start(unit):
    name, _, port = unit.partition("@")
    if name == "nginx":
        command, env = nginx_command(), None
    elif name in ("zole", "zole-backup") and not process_of(unit):
        text = (UNITS / f"{name}{port and '@'}.service").read_text().replace("%i", port)
        for folder in re.search("StateDirectory=(.*)", text)[1].split():
            (ROOT / "var/lib" / folder).mkdir(exist_ok=True)
        command, env = moved(re.search("ExecStart=(.*)", text)[1]).split(), site_environment()
    else:
        return
    with (ROOT / "var/log/journal").open("a") as log:
        quiet = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
        process = subprocess.Popen(command, env=env, start_new_session=True, **quiet)
    if name == "zole-backup":
        sys.exit(process.wait())
    (ROOT / f"run/{unit}.pid").write_text(str(process.pid))
    while name == "nginx" and not (ROOT / "run/nginx/nginx.pid").exists():
        assert process.poll() is None
        time.sleep(0.02)


def stop(unit):
    if pid := process_of(unit):
        os.kill(pid, signal.SIGTERM)
        deadline = time.monotonic() + 15
        while process_of(unit) and time.monotonic() < deadline:
            time.sleep(0.05)
        with suppress(ProcessLookupError):
            os.killpg(pid, signal.SIGKILL)
    (ROOT / f"run/{unit}.pid").unlink(missing_ok=True)


def systemctl(*arguments):
    verb, *units = (each for each in arguments if not each.startswith("--"))
    for unit in units:
        if verb == "is-active":
            sys.exit(not process_of(unit))
        if verb == "enable" and unit.startswith("zole@"):
            link = UNITS / f"multi-user.target.wants/{unit}.service"
            link.symlink_to(UNITS / "zole@.service")
        if verb in ("stop", "restart", "reload-or-restart"):
            stop(unit)
        if verb in ("start", "restart", "reload-or-restart") or "--now" in arguments:
            start(unit)


def systemd_run(*arguments):
    command = arguments[arguments.index("EnvironmentFile=/etc/zole.env") + 1 :]
    os.execve(moved(command[0]), [moved(command[0]), *command[1:]], site_environment())


def nginx_command():
    config = re.sub(r"listen \[::\][^;]*;", "", (ROOT / "etc/nginx/conf.d/zole.conf").read_text())
    folder = ROOT / "run/nginx"
    (folder / "zole.conf").write_text(moved(config.replace("listen ", "listen 127.0.0.1:")))
    return [MACHINE["nginx"], "-e", "stderr", "-p", str(folder), "-c", "nginx.conf"]


def nginx(*arguments):
    sys.exit(subprocess.call([*nginx_command(), *arguments]))


def certbot(*arguments):
    """Proves the name as Let's Encrypt does, unless the name points elsewhere."""
    webroot, name = (arguments[arguments.index(option) + 1] for option in ("-w", "-d"))
    proof = ".well-known/acme-challenge/proof"
    (path := Path(moved(webroot + "/")) / proof).parent.mkdir(parents=True, exist_ok=True)
    path.write_text("mine")
    asking = HTTPConnection("127.0.0.1", int(port_for("80")), timeout=10)
    asking.request("GET", f"/{proof}", headers={"Host": name})
    if name != MACHINE["name"] or asking.getresponse().read() != b"mine":
        sys.exit("Some challenges have failed.")
    shutil.copytree(ROOT / "authority", ROOT / "etc/letsencrypt/live" / name)


def python3(*arguments):
    """`-m venv`, with the tests' own libraries in reach, so that pip installs only the site."""
    home = Path(arguments[-1])
    venv.create(home, symlinks=True)
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(MACHINE["libraries"])
    (home / "bin/pip").write_text(f'#!/bin/sh\nexec {home}/bin/python -m pip "$@"\n')
    (home / "bin/pip").chmod(0o755)


def runuser(*arguments):
    command = arguments[arguments.index("--") + 1 :]
    os.execvp(command[0], command)


def getent(*arguments):
    sys.exit("\nadduser " not in (ROOT / "calls").read_text())


def journalctl(*arguments):
    print((ROOT / "var/log/journal").read_text()[-3000:])


if __name__ == "__main__":
    with (ROOT / "calls").open("a") as calls:
        print(*sys.argv[1:], file=calls)
    if program := globals().get(sys.argv[1].replace("-", "_")):
        program(*sys.argv[2:])
