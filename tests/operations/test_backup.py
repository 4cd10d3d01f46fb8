import gzip
import json
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from django.apps import apps
from django.contrib.auth.models import Permission
from django.contrib.sessions.models import Session as Login
from django.core.management import CommandError
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from accounts import logins, second_factor
from accounts.models import User
from games import tables
from games.models import LoggedMove
from notifications.models import PushChoices
from realtime.models import Server
from tests.accounts.steps import add_app
from tests.support.commands import command
from tests.support.servers import ROOT
from tests.support.sites import Site
from tests.support.sockets import Socket, play_through
from tests.support.tables import (
    NICKS,
    PASSWORD,
    click,
    deal_again,
    logged_in,
    make_user,
    moves_of,
    pinned_deal,
    play,
    seated,
    session_key,
)
from tournaments.models import Sheet
from zolesite.operations import backup, sealing

DEAL = pinned_deal("lielais ends with 30")
MOVES = moves_of(DEAL)

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def table(users):
    """A rated session that has ended, and the same people's next table in mid-deal."""
    first = seated(users, DEAL)
    play(first, users, MOVES)
    deal_again(first, users, DEAL)
    play(first, users, MOVES[:6])
    for user in users:
        tables.unseat(user.pk)
    users[0].ignored.add(make_user("Pēteris"))
    users[0].user_permissions.add(Permission.objects.get(codename="view_dealrecord"))
    table = seated(users, DEAL)
    play(table, users, MOVES[:5])
    return table


@pytest.fixture
def saved(table, tmp_path):
    command("backup", tmp_path)
    (path,) = tmp_path.iterdir()
    return path


def everything():
    models = apps.get_models(include_auto_created=True)
    return {
        model._meta.label: {
            row.pop(model._meta.pk.attname): row for row in QuerySet(model).values()
        }
        for model in models
        if model not in backup.TRANSIENT
    }


def test_a_site_moves_to_postgresql_and_back_and_plays_on(table, users, postgresql, tmp_path):
    keys = [session_key(user) for user in users]
    original, there, back = everything(), tmp_path / "there.gz", tmp_path / "back.gz"
    command("backup", there)
    large = Site(tmp_path / "large", DATABASE_URL=postgresql.new_database()).share_key()
    small = Site(tmp_path / "small").share_key()
    large.succeeds("restore", there)
    large.succeeds("backup", back)
    small.succeeds("restore", back)
    for site in (large, small):
        with site.as_database():
            assert everything() == original

    # The old logins hold, and new rows get ids of their own.
    with large.server() as server:
        sockets = [Socket(server, f"/ws/table/{table.code}/", key=key) for key in keys]
        for socket in sockets:
            socket.until(lambda socket=socket: socket.seq >= 0)
        play_through(sockets, MOVES[5:])
        for socket in sockets:
            assert socket.text("result")
            socket.close()
        with large.as_database():
            assert tables.load(table.pk).deal == DEAL


def test_a_backup_is_of_one_moment_and_holds_no_move_up(table, users, tmp_path, monkeypatch):
    before, all_lines = everything(), backup._lines

    def move():
        click(table, users[MOVES[5][0]], "move", MOVES[5][1])
        connection.close()

    def lines_with_a_move_between():
        for line in all_lines():
            if getattr(line, "table", "") == LoggedMove._meta.db_table:
                with ThreadPoolExecutor() as other:
                    other.submit(move).result(timeout=10)
            yield line

    monkeypatch.setattr(backup, "_lines", lines_with_a_move_between)
    backup.write(tmp_path / "backup.gz")
    assert everything() != before
    command("restore", tmp_path / "backup.gz", "--overwrite")
    assert everything() == before


def test_a_backup_is_private_and_never_overwritten(saved):
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    with pytest.raises(CommandError, match="exists already"):
        command("backup", saved)
    with pytest.raises(CommandError, match="Cannot write"):
        command("backup", saved.parent / "nowhere" / "backup.gz")
    with pytest.raises(CommandError, match="Cannot write"):
        command("backup", f"{saved.parent}/nowhere/")


def test_a_refused_restore_changes_nothing(saved):
    whole = saved.read_bytes()
    header, rest = gzip.decompress(whole).split(b"\n", 1)
    newer = json.loads(header)
    newer["migrations"]["games"].append("0099_later")
    User.objects.create_user("Jaunais")
    before = everything()

    with pytest.raises(CommandError, match="--overwrite"):
        command("restore", saved)
    for content, reason in [
        (whole[:-20], "not a whole Zole backup"),
        (b"SQLite format 3", "not a whole Zole backup"),
        (b"", "not a whole Zole backup"),
        (gzip.compress(json.dumps(newer).encode() + b"\n" + rest), "a later release"),
    ]:
        saved.write_bytes(content)
        with pytest.raises(CommandError, match=reason):
            command("restore", saved, "--overwrite")
    with pytest.raises(CommandError, match="No such file"):
        command("restore", saved.with_name("missing"), "--overwrite")
    saved.write_bytes(whole)
    Server.objects.create(pk="0" * 32, seen_at=timezone.now())
    with pytest.raises(CommandError, match="stop it first"):
        command("restore", saved, "--overwrite")
    assert everything() == before


def test_a_backup_of_an_earlier_release_is_migrated(table, users, tmp_path):
    """That release had no moderation, and allauth had not yet put addresses in lower case."""
    EmailAddress.objects.create(user=users[0], email="Anna@Example.com")
    command("backup", path := tmp_path / "backup.gz")
    header, *lines = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
    del header["migrations"]["moderation"], header["migrations"]["account"][5:]
    assert not any(rows for name, rows in everything().items() if name.startswith("moderation."))
    path.write_bytes(gzip.compress("\n".join(map(json.dumps, [header, *lines])).encode()))

    command("restore", path, "--overwrite")
    assert EmailAddress.objects.get().email == "anna@example.com"
    command("migrate", "--check")
    command("ban", "Pēteris", "--reason", "The new tables are there.")
    assert play(table, users, MOVES[5:]).deal == DEAL


def test_the_first_releases_backup_opens_and_its_table_plays_on(settings, tmp_path):
    """The file holds the `table` fixture. It stands for what users have, so never rewrite it."""
    settings.DATA_DIR = tmp_path
    command("restore", ROOT / "tests" / "cases" / "backup-0.1.jsonl.gz")
    users = [User.objects.get(username=nick) for nick in NICKS]
    assert play(tables.table_of(users[0].pk), users, MOVES[5:]).deal == DEAL
    assert "No differences" in command("recalculate_ratings", "--check", "-v0")


@pytest.fixture
def secrets(users, settings):
    """All that lets its holder in."""
    key, sheet = session_key(users[0]), Sheet.objects.create(names=list(NICKS))
    browser = {"endpoint": "https://push.test/phone", "auth": "a-push-secret", "session_key": key}
    PushChoices.objects.create(user=users[0]).subscriptions.create(**browser)
    logins.tidy_list()
    app, codes = add_app(users[0]), RecoveryCodes.activate(users[0])
    login = Login.objects.get().session_data
    return [
        settings.SECRET_KEY,
        sheet.key,
        login,
        *browser.values(),
        app,
        codes.instance.data["seed"],
    ]


def test_a_backup_lets_nobody_in_and_a_restore_in_place_loses_nothing(secrets, users, tmp_path):
    browser = logged_in(users[1])
    before = everything()
    command("backup", path := tmp_path / "backup.gz")
    text = gzip.decompress(path.read_bytes()).decode()
    assert [secret for secret in secrets if secret in text] == []
    assert "another secret key" not in command("restore", path, "--overwrite")
    assert everything() == before
    assert browser.get("/friends/").status_code == 200


def test_with_another_key_the_accounts_come_back_and_no_login_does(
    secrets, users, client, settings, tmp_path
):
    command("backup", path := tmp_path / "backup.gz")
    settings.SECRET_KEY = "another" * 10
    assert "another secret key" in command("restore", path, "--overwrite")
    assert [secret for secret in secrets if secret in repr(everything())] == []
    assert client.get(Sheet.objects.get().get_absolute_url()).status_code == 200
    assert client.login(username=NICKS[0], password=PASSWORD)
    assert second_factor.app_of(users[0].pk) is None


def test_every_sealed_column_exists_and_no_key_column_is_forgotten():
    columns = {
        (model._meta.db_table, field.attname)
        for model in backup.stored_models(apps)
        for field in model._meta.local_concrete_fields
    }
    sealed = {(table, name) for table, names in sealing.SEALED.items() for name in names}
    assert sealed <= columns
    suspects = {pair for pair in columns if pair[1].endswith(("key", "token", "secret"))}
    harmless = {
        *(("accounts_user", f"{kind}_key") for kind in ("nick", "stroke", "search")),
        ("accounts_replacednick", "nick_key"),
        ("notifications_notification", "key"),
        # Always empty, as confirmation links are signed instead.
        ("account_emailconfirmation", "key"),
    }
    assert suspects - sealed == harmless


def test_the_second_format_opens_with_its_own_key_and_logins(secrets, settings, tmp_path):
    before = everything()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sealing, "SEALED", {})
        command("backup", path := tmp_path / "backup.gz")
    first, rest = gzip.decompress(path.read_bytes()).split(b"\n", 1)
    header = {"type": "zole-backup-2", "secret_key": settings.SECRET_KEY}
    header["migrations"] = json.loads(first)["migrations"]
    path.write_bytes(gzip.compress(json.dumps(header).encode() + b"\n" + rest))
    settings.SECRET_KEY, settings.DATA_DIR = "another" * 10, tmp_path
    command("restore", path, "--overwrite")
    assert everything() == before
    assert (tmp_path / "secret_key").read_text() == header["secret_key"]
