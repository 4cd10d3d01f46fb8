"""The site as `pip` installs it, far from the checkout."""

import re
import subprocess
import sys
import tomllib
import venv

import pytest

from tests.support.programs import missing, require
from tests.support.servers import MANAGE, ROOT
from tests.support.visitors import Visitor
from zolesite.load.processes import Process, free_port


def output(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(folder):
    # By way of the source archive, which must therefore be whole too.
    output(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def last_commit(folder):
    require("git", package="git")
    return f"git+{ROOT.as_uri()}"


def files_in(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


def pinned(folder):
    return ROOT / "requirements" / "site.txt"


def lowest(folder):
    """Each dependency at the lower bound that pyproject.toml gives it."""
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    bounds = [re.match(r"([\w-]+)(?:\[.*\])?>=([\d.]+)", each).groups() for each in wanted]
    (path := folder / "lowest.txt").write_text("".join(f"{name}=={at}\n" for name, at in bounds))
    return path


@pytest.mark.parametrize(("source", "versions"), [(wheel, lowest), (last_commit, pinned)])
def test_the_installed_command_serves_a_game(source, versions, tmp_path):
    home, lock = tmp_path / "venv", versions(tmp_path)
    venv.create(home, with_pip=True)
    output(home / "bin" / "pip", "install", "--constraint", lock, source(tmp_path), cwd=tmp_path)
    installed, zole, port = files_in(home), str(home / "bin" / "zole"), free_port()
    # No gettext, or any other program, is on this PATH.
    outside = {"env": {"PATH": str(home / "bin"), "HOME": str(tmp_path)}, "cwd": tmp_path}

    assert output(zole, "help", "--commands", **outside) == output(*MANAGE, "help", "--commands")
    with Process([zole, "serve", "--port", str(port)], port, **outside) as server:
        guest = Visitor(f"http://127.0.0.1:{port}")
        front = guest.open("/").text
        assert "Spēlēt uzreiz" in front
        assert "Играть" in guest.open("/", cookies={"django_language": "ru"}).text
        assets = re.findall(r'(?:href|src)="(/static/[^"#]+)', front)
        assert {guest.open(path).status_code for path in assets} == {200}
        assert guest.open(re.search('og:image" content="http://[^/]+(.*?)"', front)[1]).ok
        owner = ("--noinput", "--username=Ķēniņš", "--email=owner@example.com")
        output(zole, "createsuperuser", *owner, **outside)
        assert guest.open("/picture/player/Ķēniņš.png").content.startswith(b"\x89PNG")
        socket = guest.play_a_deal_as_guest()
        socket.close()
        assert re.search(r"Servers +1", output(zole, "status", **outside))
        assert "Traceback" not in server.log
    # This compiles the search, which numba would like to cache beside its source.
    output(
        zole, "loadtest", "--tables=1", "--strong-tables=1", "--seconds=2", "--think=0.1", **outside
    )
    assert files_in(home) == installed


def test_strong_plays_a_deal_on_the_newest_python(tmp_path):
    """numba compiles from bytecode, which changes with each Python."""
    if not (python := ROOT / ".cache" / "python" / "bin" / "python3").exists():
        missing("The newest Python is not installed. Run .ci/install-newest-python")
    output(python, "-m", "venv", home := tmp_path / "venv")
    output(home / "bin" / "pip", "install", "--constraint", pinned(tmp_path), ROOT, cwd=tmp_path)
    outside = {"env": {"PATH": str(home / "bin"), "HOME": str(tmp_path)}, "cwd": tmp_path}
    arena = ("arena", "strong", "basic", "--deals=3", "--rules=GM", "--seed=1")
    assert "deals 3, seed 1)" in output(home / "bin" / "zole", *arena, **outside)
    drawing = "from zolesite.previews.drawing import *; print(draw(Poster('Ķ', ('Ж',)))[:4])"
    assert "PNG" in output(home / "bin" / "zole", "shell", "--command", drawing, **outside)
