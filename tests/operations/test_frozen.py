"""One of two processes behind nginx stops without dying, and harms nobody."""

import itertools
import signal
import time
from contextlib import ExitStack, closing, contextmanager

import psycopg
import pytest
from playwright.sync_api import expect

from accounts.models import User
from games import tables
from games.flow.options import Pace
from games.models import Incident, LoggedMove
from realtime.models import Presence, Server
from tests.support.pages import become, button, open_table
from tests.support.proxy import Proxy
from tests.support.servers import eventually
from tests.support.sites import Site
from tests.support.sockets import Socket
from tests.support.tables import (
    click,
    make_user,
    moves_of,
    pinned_deal,
    play,
    seated,
    set_deadline,
    with_computers,
)
from tests.support.visitors import Visitor
from zolesite.load.processes import Process

DEAL = pinned_deal("lielais ends with 30")
MOVES = moves_of(DEAL)
TIMING = {"fast": 8, "normal": 900}

_numbers = itertools.count()


@pytest.fixture(scope="module")
def proxy(postgresql, redis, tmp_path_factory):
    proxy = Proxy(tmp_path_factory.mktemp("nginx"))
    env = {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url}
    proxy.site = Site(tmp_path_factory.mktemp("site"), ZOLE_URL=proxy.url, **env).share_key()
    with ExitStack() as running:
        proxy.servers = [running.enter_context(proxy.site.server(timing=TIMING)) for _ in range(2)]
        proxy.configure(*(server.port for server in proxy.servers))
        running.enter_context(Process(proxy.command, proxy.port))
        yield proxy


@pytest.fixture(autouse=True)
def on_the_site(proxy, django_db_blocker, settings):
    settings.TABLE_TIMING = proxy.servers[0].settings["TABLE_TIMING"]
    with django_db_blocker.unblock(), proxy.site.as_database():
        eventually(lambda: [health(server) for server in proxy.servers] == [200, 200])
        earlier = list(User.objects.all())
        yield
        assert not Incident.objects.exclude(user__in=earlier).exists()
    for server in proxy.servers:
        assert "Traceback" not in server.log, server.log


@contextmanager
def frozen(server):
    server.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.process.send_signal(signal.SIGCONT)


def health(server):
    return Visitor(server.url).open("/healthz").status_code


def trio():
    return [make_user(f"Spēlētājs{next(_numbers)}") for _ in range(3)]


def socket_at(proxy, server, table, user):
    socket = Socket(server, f"/ws/table/{table.code}/", user, origin=proxy.url)
    socket.until(lambda: socket.seq >= 0)
    return socket


def process_of(user):
    return eventually(Presence.objects.filter(user=user, left_at=None).first).server_id


def test_its_players_reach_the_other_and_nobody_is_blamed_who_could_not(proxy, browser):
    users, sleepers = trio(), trio()
    table, unattended = seated(users, DEAL), seated(sleepers, DEAL, pace=Pace.FAST, start=False)
    context = browser.new_context(base_url=proxy.url, ignore_https_errors=True)
    become(context, player := users[DEAL.forehand])
    page = open_table(context.new_page(), table)
    with closing(context), ExitStack() as opened:
        # These find out which process is the browser's. They never reconnect.
        for server, sleeper in zip(proxy.servers, sleepers, strict=False):
            with closing(socket_at(proxy, server, unattended, sleeper)):
                if process_of(sleeper) == process_of(player):
                    victim = server
        for sleeper in sleepers:
            opened.enter_context(closing(socket_at(proxy, victim, unattended, sleeper)))
        eventually(lambda: {process_of(each) for each in sleepers} == {process_of(player)})

        with frozen(victim):
            for sleeper in sleepers:
                click(unattended, sleeper, "ready")
            set_deadline(table, time.time() + 1)
            until = time.time() + 4 * TIMING["fast"]
            # No page may hang either, whichever process nginx would have chosen.
            visitor = proxy.visitor()
            assert all(visitor.open("/rules/").ok for _ in range(10))
            button(page, "Garām").click()
            eventually(lambda: page.wait_for_timeout(100) or tables.load(table.pk).deal.bids, 60)
            expect(button(page, "Garām")).to_have_count(0)
            eventually(lambda: time.time() > until, 60)
            assert list(LoggedMove.objects.values_list("mover", flat=True)) == ["person"]


def test_the_rows_that_it_holds_stop_nothing_else(proxy):
    victim, healthy = proxy.servers
    users, [person, *_] = trio(), trio()
    held = seated(users, DEAL)
    with ExitStack() as opened:
        opened.enter_context(closing(socket_at(proxy, victim, held, users[0])))
        mover = opened.enter_context(closing(socket_at(proxy, healthy, held, users[1])))
        its_row = process_of(users[0])
        # A signal cannot be timed to fall inside a transaction, so this one stands for its own.
        holder = opened.enter_context(psycopg.connect(proxy.site.env["DATABASE_URL"]))
        holder.execute("SELECT 1 FROM realtime_server WHERE id = %s FOR UPDATE", [its_row])
        set_deadline(held, time.time() + 3)
        holder.execute("SELECT 1 FROM games_table WHERE id = %s FOR UPDATE", [held.pk])
        with frozen(victim):
            mover.move(MOVES[0][1])
            mover.sees("socket-notice", "neizdevās")
            until = time.time() + 12
            solo = with_computers(person, DEAL, DEAL.forehand)
            own = opened.enter_context(closing(socket_at(proxy, healthy, solo, person)))
            own.click("ready")
            own.until(lambda: own.moves)
            own.move("bid pass")
            own.until(lambda: tables.load(solo.pk).deal.move_count > 1)
            while time.time() < until:
                assert health(healthy) == 200
                time.sleep(0.2)
            holder.rollback()
            eventually(lambda: not Server.objects.filter(pk=its_row).exists())
            eventually(lambda: tables.load(held.pk).due_at > time.time() + 60)
            mover.settle()
            mover.move(MOVES[0][1])
            eventually(lambda: tables.load(held.pk).deal.bids)


def test_it_loses_its_locks_if_it_froze_inside_a_transaction(proxy):
    victim, users = proxy.servers[0], trio()
    table, (seat, last_card) = seated(users, DEAL), MOVES[-1]
    play(table, users, MOVES[:-1])
    with (
        closing(socket_at(proxy, victim, table, users[seat])) as mover,
        psycopg.connect(proxy.site.env["DATABASE_URL"]) as bait,
        psycopg.connect(proxy.site.env["DATABASE_URL"], autocommit=True) as other,
    ):
        # The deal's end takes the table's row, and then waits for this one.
        deal_id = tables.load(table.pk).deal_id
        bait.execute("SELECT 1 FROM games_dealrecord WHERE id = %s FOR UPDATE", [deal_id])
        mover.move(last_card)
        eventually(lambda: other.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone())
        with frozen(victim):
            bait.rollback()
            if_free = "SELECT 1 FROM games_table WHERE id = %s FOR UPDATE SKIP LOCKED"
            assert not other.execute(if_free, [table.pk]).fetchone()
            eventually(lambda: other.execute(if_free, [table.pk]).fetchone(), 30)
        mover.sees("socket-notice", "neizdevās")
        eventually(lambda: health(victim) == 200)
        mover.move(last_card)
        mover.until(lambda: mover.text("result"))
