"""Several server processes on PostgreSQL and Redis, in good times and bad."""

import itertools
import json
import re
import time
from contextlib import ExitStack, contextmanager

import msgpack
import pytest
from django.db import connection
from redis import Redis
from websockets.exceptions import ConnectionClosed

from accounts.models import FOREVER, User
from games import chat, tables
from games.models import Incident
from realtime.broadcast.relay import SERVERS
from realtime.presence import online_users
from tests.support.busy_tables import BusyTable
from tests.support.servers import eventually
from tests.support.sites import Site
from tests.support.sockets import Socket, play_through
from tests.support.tables import make_user, moves_of, pinned_deal, seated, set_deadline
from tests.support.visitors import Visitor

DEAL = pinned_deal("lielais ends with 30")
TURN_SECONDS = 900
TOKEN = "only-for-prometheus"

_numbers = itertools.count()


@pytest.fixture(scope="module")
def cluster(postgresql, redis, tmp_path_factory):
    env = {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url}
    return Site(tmp_path_factory.mktemp("cluster"), ZOLE_METRICS_TOKEN=TOKEN, **env).share_key()


@pytest.fixture(scope="module")
def all_servers(cluster):
    """They start at the same moment, on an empty database and an empty folder."""
    timing = dict.fromkeys(("normal", "result"), TURN_SECONDS)
    servers = [cluster.server(timing=timing) for _ in range(3)]
    with ExitStack() as running:
        for server in servers:
            server.launch()
            running.push(server)
        yield [server.wait_until_ready() for server in servers]


@pytest.fixture
def servers(cluster, all_servers, django_db_blocker, settings):
    """Those that earlier tests have left alive, which is two at least."""
    settings.TABLE_TIMING = all_servers[0].settings["TABLE_TIMING"]
    with django_db_blocker.unblock(), cluster.as_database():
        yield [server for server in all_servers if server.process.poll() is None]
    for server in all_servers:
        assert "Traceback" not in server.log, server.log


@pytest.fixture
def connect():
    with ExitStack() as opened:

        def connect(server, path, user):
            socket = Socket(server, path, user)
            opened.callback(socket.close)
            socket.settle()
            return socket

        yield connect


@pytest.fixture
def busy(servers):
    """Two tables in play. Afterwards the log must be just what their players saw."""
    playing = [BusyTable(trio(), servers), BusyTable(trio(), servers[::-1])]
    play_on(playing)
    yield playing
    for table in playing:
        table.stop()
    for table in playing:
        assert table.failure is None
        assert table.logged() == table.seen
    assert not Incident.objects.exists()


def trio():
    return [make_user(f"Spēlētājs{next(_numbers)}") for _ in range(3)]


def play_on(playing, moves=4):
    for table in playing:
        table.plays_on(moves)


def spread_out(connect, servers):
    users = trio()
    table, places = seated(users, DEAL), zip(itertools.cycle(servers), users, strict=False)
    return table, users, [connect(on, f"/ws/table/{table.code}/", user) for on, user in places]


def thinking_on(connect, server):
    """A table whose player in turn is connected to this server."""
    table, users, sockets = spread_out(connect, [server])
    eventually(lambda: online_users().filter(pk=users[DEAL.forehand].pk).exists())
    return table, sockets[DEAL.forehand]


def gets_its_whole_time_again(table, missed_deadline):
    eventually(lambda: time.time() > missed_deadline)
    eventually(lambda: tables.load(table.pk).due_at > time.time() + TURN_SECONDS / 2)
    assert tables.load(table.pk).deal.bids == ()


def relayed(server):
    page = Visitor(server.url).open("/metrics", headers={"Authorization": f"Bearer {TOKEN}"})
    return float(re.search(r"^zole_relayed_total (.*)", page.text, re.M)[1])


@contextmanager
def overhearing(redis):
    """Gives a function that waits for the next broadcasts on Redis."""
    with Redis.from_url(redis.url) as client, client.pubsub() as line:
        line.psubscribe(f"*__{SERVERS}")
        assert line.get_message(timeout=10)["type"] == "psubscribe"
        yield lambda: msgpack.unpackb(line.get_message(timeout=10)["data"])["posts"]


def health(server):
    response = Visitor(server.url).open("/healthz")
    return response.status_code, response.json()


def test_three_players_on_three_processes_share_a_table(servers, connect):
    table, _, sockets = spread_out(connect, servers)
    play_through(sockets, moves_of(DEAL))
    assert tables.load(table.pk).deal == DEAL
    assert all(socket.text("result") for socket in sockets)


def test_redis_carries_versions_and_no_card(servers, redis, connect):
    table, _, sockets = spread_out(connect, servers[:2])
    first, before, heard = tables.load(table.pk).version + 1, relayed(servers[1]), []
    with overhearing(redis) as next_posts:
        play_through(sockets, moves_of(DEAL))
        while len(heard) < len(moves_of(DEAL)):
            heard += [each for _, post in next_posts() for each in post.get("versions", ())]
    assert sorted(each[:2] for each in heard) == [[table.pk, first + n] for n in range(len(heard))]
    assert {line["news"] for _, _, lines in heard for line in lines} == {"picked", "lost"}
    assert relayed(servers[1]) > before
    for socket in sockets:
        assert socket.text("chat-log").count("ņem galdu") == 1


def test_a_process_that_comes_and_goes_restarts_only_its_own_players_clocks(
    cluster, servers, connect
):
    elsewhere, _ = thinking_on(connect, servers[0])
    before = tables.load(elsewhere.pk)
    with cluster.server(timing=servers[0].settings["TABLE_TIMING"]) as newcomer:
        own, _ = thinking_on(connect, newcomer)
        version = tables.load(own.pk).version
        newcomer.process.terminate()
        eventually(lambda: tables.load(own.pk).version > version)
    assert tables.load(elsewhere.pk) == before


def test_the_chat_and_its_rate_limit_span_processes(servers, connect):
    writer, reader, _ = trio()
    tabs = [connect(server, "/ws/lobby/", writer) for server in servers[:2]]
    lobby = connect(servers[-1], "/ws/lobby/", reader)
    for number in range(chat.RATE.count):
        tabs[0].say(f"rinda {number}")
    lobby.sees("chat-log", f"rinda {number}")
    tabs[1].say("par daudz")
    tabs[1].until(lambda: tabs[1].text("socket-notice"))
    lobby.settle()
    assert "par daudz" not in lobby.text("chat-log")


def test_presence_and_bans_span_processes(servers, connect):
    rogue, other, _ = trio()
    lobby = connect(servers[0], "/ws/lobby/", other)
    tabs = [connect(server, "/ws/lobby/", rogue) for server in servers[1:]]
    lobby.sees("online", rogue.username)
    User.objects.filter(pk=rogue.pk).update(banned_until=FOREVER)
    for tab in tabs:
        tab.until(lambda tab=tab: tab.text("chat-rule"))


def test_a_deadline_is_acted_on_once(servers, connect):
    table, users, sockets = spread_out(connect, servers)
    set_deadline(table, time.time())
    for socket in sockets:
        socket.until(lambda socket=socket: socket.seq == tables.load(table.pk).seq > 1)
    assert tables.load(table.pk).deal.bids == ("pass",)
    assert Incident.objects.get().user == users[DEAL.forehand]
    Incident.objects.all().delete()


def test_operators_see_what_is_going_on(cluster, servers, connect):
    _, _, sockets = spread_out(connect, servers[:1])
    play_through(sockets, moves_of(DEAL)[:1])
    assert health(servers[0]) == (200, {"database": "ok", "redis": "ok"})

    monitor = Visitor(servers[0].url)
    assert monitor.open("/metrics").status_code == 404
    assert monitor.open("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    text = monitor.open("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
    figures = dict(line.rsplit(" ", 1) for line in text.splitlines() if line.startswith("zole_"))
    assert float(figures["zole_sockets"]) == len(sockets)
    assert float(figures['zole_tables{stage="deal"}']) >= 1
    assert float(figures["zole_move_seconds_count"]) >= 1
    assert "zole_clock_lateness_seconds_count" in figures

    status = json.loads(cluster.succeeds("status", "--json"))
    assert (status["servers"], status["redis"], status["tables_overdue"]) == (len(servers), "ok", 0)
    assert status["online"] >= len(sockets)


def test_tables_play_on_while_redis_restarts(servers, redis, busy, connect):
    redis.kill()
    try:
        eventually(lambda: health(servers[0]) == (200, {"database": "ok", "redis": "down"}))
        _, _, sockets = spread_out(connect, servers[:2])
        sockets[0].say("bez Redis")
        sockets[0].sees("chat-log", "bez Redis")
        play_on(busy, moves=1)
    finally:
        redis.start()
    for server in servers:
        eventually(lambda server=server: health(server)[1]["redis"] == "ok")
    # A line of chat, unlike a move, has no way across but Redis.
    sockets[0].say("atkal kopā")
    sockets[1].sees("chat-log", "atkal kopā")
    play_on(busy)


def test_tables_resume_after_postgresql_restarts(servers, postgresql, busy, connect):
    table, _ = thinking_on(connect, servers[0])
    set_deadline(table, deadline := time.time() + 2)
    connection.close()
    postgresql.stop()
    try:
        eventually(lambda: health(servers[0])[0] == 503 and time.time() > deadline)
    finally:
        postgresql.start()
    gets_its_whole_time_again(table, deadline)
    play_on(busy)
    assert Visitor(servers[0].url).submit("/", "/play/").ok


def test_a_server_that_is_told_to_stop_goes_at_once_and_blames_nobody(servers, busy, connect):
    table, socket = thinking_on(connect, servers[-1])
    set_deadline(table, deadline := time.time() + 2)
    servers[-1].process.terminate()
    assert servers[-1].process.wait(timeout=10) == 0
    with pytest.raises(ConnectionClosed):
        socket.until(lambda: False)
    gets_its_whole_time_again(table, deadline)
    play_on(busy)


def test_tables_resume_after_one_of_two_servers_is_killed(servers, busy, connect):
    table, _ = thinking_on(connect, servers[1])
    servers[1].kill()
    set_deadline(table, deadline := time.time() + 1)
    play_on(busy)
    gets_its_whole_time_again(table, deadline)
    play_on(busy)
