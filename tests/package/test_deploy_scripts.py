"""deploy/install and deploy/upgrade, with the real site, pip, nginx and databases."""

import os
import signal
import subprocess
from pathlib import Path

import psycopg
import pytest

from tests.package.machine import NAME, Machine, checkout
from tests.support.programs import require
from tests.support.proxy import DEPLOY
from tests.support.servers import ROOT, eventually
from tests.support.tables import PASSWORD
from zolesite.load.services import PostgreSQL, Redis, postgresql_path

INSTALL, UPGRADE = DEPLOY / "install", DEPLOY / "upgrade"
MIGRATION = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("accounts", "{last}")]
    atomic = False
    operations = [migrations.RunSQL(statement) for statement in {statements}]
"""
CHANGES = ["CREATE TABLE novelty (id integer)", "UPDATE accounts_user SET username = 'Jaunā'"]
STORED = (
    "from django.db import connection;"
    " print(sorted(connection.introspection.table_names()), list(User.objects.values()),"
    " connection.cursor().execute('SELECT count(*) FROM django_migrations').fetchone())"
)
# What the manual had operators do before there was a script.
BY_HAND = f"""
    python3 -m venv $DESTDIR/opt/zole
    $DESTDIR/opt/zole/bin/pip install --quiet --constraint {ROOT}/requirements/site.txt {ROOT}
    adduser --system --group --home /var/lib/zole zole
    runuser -u postgres -- createuser zole
    runuser -u postgres -- createdb --owner zole --encoding UTF8 --template template0 zole
    sed s/zole.example.org/{NAME}/ {DEPLOY}/zole.env > $DESTDIR/etc/zole.env
    cp {DEPLOY}/*.service {DEPLOY}/*.timer $DESTDIR/etc/systemd/system/
    systemctl enable --now zole@8001 zole@8002 zole-backup.timer
    mkdir -p $DESTDIR/etc/letsencrypt/live
    cp -r $DESTDIR/authority $DESTDIR/etc/letsencrypt/live/{NAME}
    sed s/zole.example.org/{NAME}/g {DEPLOY}/nginx.conf > $DESTDIR/etc/nginx/conf.d/zole.conf
"""


@pytest.fixture
def machine(tmp_path):
    with Machine(tmp_path / "machine") as machine:
        yield machine


def as_debian_has_it(postgresql):
    """Its only user is `postgres`, and nobody needs a password."""
    with psycopg.connect(f"{postgresql.address}/postgres", autocommit=True) as database:
        rules = database.execute("SHOW hba_file").fetchone()[0]
        Path(rules).write_text("host all all 127.0.0.1/32 trust")
        database.execute("CREATE ROLE postgres LOGIN SUPERUSER")
        database.execute("SET SESSION AUTHORIZATION postgres")
        database.execute("ALTER ROLE zole RENAME TO founder")
        database.execute("SELECT pg_reload_conf()")


@pytest.fixture
def large_machine(tmp_path):
    require("initdb", package="postgresql", path=postgresql_path())
    with PostgreSQL(durable=False) as postgresql, Redis() as redis:
        as_debian_has_it(postgresql)
        env = {"PGHOST": "127.0.0.1", "PGPORT": str(postgresql.port), "PGUSER": "postgres"}
        with Machine(tmp_path / "machine", redis.port, **env) as machine:
            yield machine


def next_release(folder, statements):
    migrations = checkout(folder) / "accounts/migrations"
    last = max(migrations.glob("0*.py")).stem
    (migrations / "9000_next.py").write_text(MIGRATION.format(last=last, statements=statements))
    for name in ("zole@.service", "nginx.conf"):
        with (folder / "deploy" / name).open("a") as file:
            file.write("# The next release's.\n")
    return folder


def signed_up(machine):
    anna = machine.visitor()
    fields = {"username": "Anna", "password1": PASSWORD, "password2": PASSWORD}
    assert anna.submit("/accounts/signup/", **fields).url.endswith("/lobby/")
    return anna


def everything(machine):
    return machine.files(), machine.zole("shell", "-v0", "-c", STORED)


def releases(machine):
    return list((machine.root / "opt/zole-releases").iterdir())


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ([INSTALL], "Usage"),
        ([INSTALL, NAME, "--mysql"], "Usage"),
        ([INSTALL, "zole/x.lv"], "no domain name"),
        ([INSTALL, "zolīte.lv"], "xn--"),
        ([INSTALL, "127.0.0.1"], "no domain name"),
        ([UPGRADE], "Run deploy/install"),
    ],
)
def test_a_wrong_call_is_refused_before_anything_is_done(machine, command, cause):
    assert cause in machine.fails(*command)
    assert not (machine.root / "calls").exists()


def test_a_new_machine_gets_to_https_and_a_failed_upgrade_is_undone_whole(machine, tmp_path):
    assert "points at this machine" in machine.fails(INSTALL, "mistyped.test")
    assert f"The site is at https://{NAME}/" in machine.succeeds(INSTALL, f"https://{NAME}/")
    assert len(machine.calls("adduser")) == len(machine.calls("python3")) == 1
    assert "postgresql" not in "".join(machine.calls("apt-get"))
    assert (machine.root / "etc/zole.env").stat().st_mode & 0o777 == 0o640
    anna, status = signed_up(machine), machine.zole("status")
    assert "SQLite" in status
    assert "does not say who runs it" in status
    assert "No backup" not in status
    machine.zole("grant_moderator", "Anna")
    assert "/accounts/2fa/totp/activate/" in anna.open("/admin/").text
    assert f"serves {NAME}" in machine.fails(INSTALL, "other.test")
    assert "on SQLite" in machine.fails(INSTALL, NAME, "--postgresql")

    # It migrates and starts, and only then turns out to be broken.
    before, broken = everything(machine), next_release(tmp_path / "broken", CHANGES)
    (broken / "templates/site/home.html").write_text("{% misspelt %}")
    upgrade = subprocess.Popen(
        [broken / "deploy/upgrade"],
        env=machine.env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    eventually((machine.root / "run/zole-upgrading").exists, seconds=300)
    assert "Ienāc pēc minūtes" in anna.open("/lobby/").text
    assert "Another install or upgrade" in machine.fails(UPGRADE)
    os.kill(upgrade.pid, signal.SIGHUP)
    said = upgrade.communicate(timeout=300)[0]
    assert upgrade.returncode == 1
    assert "The page / does not open" in said
    assert "The old release and its data are back" in said
    assert everything(machine) == before
    assert "Anna" in anna.open("/").text
    assert len(releases(machine)) == 1


def test_a_site_set_up_by_hand_is_taken_over_and_upgraded_at_the_second_try(
    large_machine, tmp_path
):
    machine = large_machine
    machine.succeeds("bash", "-ec", BY_HAND)
    with (settings := machine.root / "etc/zole.env").open("a") as file:
        file.write("ZOLE_HSTS_DAYS=365\n")
    own_settings = settings.read_text()
    assert "The installed release stays" in machine.succeeds(INSTALL, NAME)
    assert not machine.calls("certbot")
    anna, before = signed_up(machine), everything(machine)

    broken = next_release(tmp_path / "broken", [*CHANGES, "SELECT misspelt"])
    said = machine.fails(broken / "deploy/upgrade")
    assert "misspelt" in said
    assert "The old release and its data are back" in said
    assert everything(machine) == before
    assert "Anna" in anna.open("/").text

    said = machine.succeeds(next_release(tmp_path / "good", CHANGES) / "deploy/upgrade")
    assert "The upgrade is done" in said
    assert "Jaunā" in anna.open("/").text
    assert (machine.root / "etc/nginx/conf.d/zole.conf").read_text().count("fail_timeout") == 2
    assert settings.read_text() == own_settings
    assert releases(machine) == [(machine.root / "opt/zole").resolve()]
    assert len(list((machine.root / "var/lib/zole-backups").iterdir())) == 4
    assert not (machine.root / "var/lib/zole/before-upgrade").exists()


def test_postgresql_is_set_up_when_asked_for(large_machine):
    large_machine.succeeds(INSTALL, NAME, "--postgresql")
    status = large_machine.zole("status", "--json")
    assert '"PostgreSQL: zole", "redis": "ok", "servers": 2' in status
