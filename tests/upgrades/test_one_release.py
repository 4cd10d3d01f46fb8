"""One release runs at a time, and a page of another one starts afresh."""

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from websockets import ConnectionClosed

from games.models import Table
from games.tables.state_upgrades import FORMAT
from realtime.models import Server
from tests.support.commands import command
from tests.support.sites import Site
from tests.support.tables import seated


def test_no_migration_runs_beside_a_server(tmp_path, transactional_db):
    with Site(tmp_path).as_database():
        command("migrate", "realtime", verbosity=0)
        command("migrate", "games", "0001", verbosity=0)
        Server.objects.create(pk="0" * 32, seen_at=timezone.now())
        with pytest.raises(ImproperlyConfigured, match="stop every server"):
            command("migrate", verbosity=0)
        Server.objects.all().delete()
        command("migrate", "games", verbosity=0)
        assert not Table.objects.filter(state_format=1).exists()


def test_a_process_of_the_same_release_starts_beside_the_others(transactional_db):
    Server.objects.create(pk="0" * 32, seen_at=timezone.now())
    assert "No migrations to apply" in command("migrate")


def test_a_later_releases_migration_stops_the_start(db):
    MigrationRecorder(connection).record_applied("games", "9999_doubling")
    with pytest.raises(ImproperlyConfigured, match="A later release"):
        command("migrate", verbosity=0)


def test_so_does_a_table_in_a_later_format(users):
    seated(users)
    Table.objects.update(state_format=FORMAT + 1)
    with pytest.raises(ImproperlyConfigured, match="A later release"):
        command("migrate", verbosity=0)


@pytest.mark.parametrize("path", ["/ws/site/", "/ws/lobby/", "/ws/table/{}/"])
def test_a_page_of_another_release_is_sent_nothing_but_its_own_address(users, open_socket, path):
    socket = open_socket(path.format(seated(users).code), users[0], stamp="another")
    with pytest.raises(ConnectionClosed):
        socket.until(lambda: False)
    assert list(socket.regions) == ["socket-notice"]
    assert 'data-redirect=""' in socket.html("socket-notice")
