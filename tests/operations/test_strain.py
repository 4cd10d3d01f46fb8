"""One slow or broken thing never stops the tables, and nobody is blamed for it."""

import socket
import time
from contextlib import ExitStack, closing, contextmanager

import psycopg
import pytest
from websockets.frames import Frame, Opcode

from games import tables
from games.models import ChatLine, Incident
from realtime import release
from realtime.consumers import PING
from tests.support.servers import eventually
from tests.support.sites import Site
from tests.support.sockets import Socket, play_through
from tests.support.tables import NICKS, make_user, moves_of, pinned_deal, seated, set_deadline
from tests.support.visitors import Visitor
from zolesite.config.services import POOL

DEAL = pinned_deal("lielais ends with 30")
MOVES = moves_of(DEAL)


@pytest.fixture
def site(postgresql, tmp_path):
    # A lock stands in for a slow query below, so its wait must not be cut short.
    patient = {"PGOPTIONS": "-c lock_timeout=0"}
    return Site(tmp_path, DATABASE_URL=postgresql.new_database(), **patient).share_key()


@pytest.fixture
def server(site, django_db_blocker, settings):
    with site.server() as server, django_db_blocker.unblock(), site.as_database():
        settings.TABLE_TIMING = server.settings["TABLE_TIMING"]
        yield server


@pytest.fixture
def playing(server):
    users = [make_user(nick) for nick in NICKS]
    table = seated(users, DEAL)
    with ExitStack() as opened:
        path = f"/ws/table/{table.code}/"
        sockets = [opened.enter_context(closing(Socket(server, path, user))) for user in users]
        for each in sockets:
            each.until(lambda each=each: each.seq >= 0)
        yield table, sockets


def health(server):
    return Visitor(server.url).open("/healthz").status_code


def test_visitors_who_give_up_on_a_slow_page_leave_the_pool_whole(site, server, playing):
    with psycopg.connect(site.env["DATABASE_URL"]) as blocker:
        blocker.execute("LOCK ratings_periodscore")
        with ExitStack() as visitors:
            for _ in range(POOL["max_size"] - 1):
                line = visitors.enter_context(socket.create_connection(("127.0.0.1", server.port)))
                line.sendall(b"GET /ratings/ HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
            eventually(lambda: health(server) == 503)
        play_through(playing[1], MOVES[:2])
        eventually(lambda: "took too long to shut down" in server.log, seconds=30)
    eventually(lambda: health(server) == 200)
    assert Visitor(server.url).open("/ratings/").ok


@contextmanager
def read_only(site):
    with psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as admin:
        admin.execute("SET default_transaction_read_only = off")
        admin.execute("ALTER SYSTEM SET default_transaction_read_only = on")
        admin.execute("SELECT pg_reload_conf()")
        try:
            yield
        finally:
            admin.execute("ALTER SYSTEM RESET default_transaction_read_only")
            admin.execute("SELECT pg_reload_conf()")


def test_a_read_only_database_is_an_outage(site, server, playing):
    table, sockets = playing
    seat, move = MOVES[0]
    set_deadline(table, deadline := time.time() + 3)
    with read_only(site):
        eventually(lambda: health(server) == 503)
        sockets[seat].move(move)
        sockets[seat].sees("socket-notice", "neizdevās")
        eventually(lambda: time.time() > deadline)
    eventually(lambda: tables.load(table.pk).due_at > time.time() + 60)
    play_through(sockets, MOVES[:2])
    assert not Incident.objects.exists()
    assert "Traceback" not in server.log


def test_a_socket_that_never_reads_is_dropped(server, playing):
    table, sockets = playing
    ChatLine.objects.bulk_create(ChatLine(table=table, shown="<" * 100_000) for _ in range(50))
    host = f"127.0.0.1:{server.port}"
    with socket.create_connection(("127.0.0.1", server.port)) as deaf:
        deaf.sendall(
            f"GET /ws/table/{table.code}/?release={release.stamp()} HTTP/1.1\r\n"
            f"Host: {host}\r\nOrigin: http://{host}\r\n"
            f"Cookie: sessionid={sockets[0].key}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        assert b" 101 " in deaf.recv(20)
        # It sends, so no ping would find it dead. The chat is more than the system's buffers hold.
        ping = Frame(Opcode.TEXT, PING.encode()).serialize(mask=True)
        with pytest.raises(ConnectionError):
            eventually(lambda: deaf.sendall(ping) or time.sleep(0.1))
    play_through(sockets, MOVES[:2])
