"""Who may open a socket, and what it may send."""

import asyncio
from contextlib import suppress

import pytest
from autobahn.exception import Disconnected
from django.contrib.sessions.models import Session
from django.db import connections
from django.test import Client
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games import tables
from games.consumers.seat_banner import SeatBannerConsumer
from realtime import release
from realtime.consumers import CLOSE_FOR_GOOD, CLOSE_RELOAD, CLOSE_RETRY, SOCKETS_PER_USER
from realtime.database import in_database
from tests.support.sockets import play_through
from tests.support.tables import (
    moves_of,
    outside_playwright,
    pinned_deal,
    play,
    seated,
    session_key,
)

DEAL = pinned_deal("lielais ends with 30")


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.until(lambda: False)
    return closed.value.rcvd.code


@pytest.mark.parametrize(
    "origin",
    [
        None,
        "null",
        "http://127.0.0.1",
        "http://127.0.0.1:1",
        "https://127.0.0.1:{}",
        "http://localhost:{}",
    ],
)
def test_only_the_sites_own_origin_is_let_in(users, server, open_socket, origin):
    with pytest.raises(InvalidStatus, match="403"):
        open_socket("/ws/lobby/", users[0], origin=origin and origin.format(server.port))


def test_an_unknown_address_is_refused(users, open_socket):
    with pytest.raises(InvalidStatus, match="403"):
        open_socket("/ws/nothing/", users[0])


@pytest.mark.parametrize("key", ["", "a" * 32])
def test_a_socket_needs_a_login(users, open_socket, key):
    socket = open_socket(f"/ws/table/{seated(users).code}/", key=key)
    assert close_code(socket) == CLOSE_RELOAD
    assert socket.frames == []


def test_bad_messages_are_refused_and_the_table_plays_on(users, watch):
    table = seated(users, DEAL)
    sockets = [watch(table, user) for user in users]
    before, sender = tables.load(table.pk), sockets[1]
    click = {"type": "click", "intent": "move", "seq": sender.seq}
    for message in [
        "",
        "nonsense",
        "null",
        "[" * 4000,
        b"\xff\x00",
        '{"type": "chat", "text": "\\ud800"}',
        {"type": "chat", "text": 7},
        {"type": "table.changed"},
        click | {"seq": "1"},
        click | {"intent": "win"},
        click | {"move": "dance QC"},
        click | {"move": "bid pass\n"},
        click | {"entropy": "<b>"},
        click | {"intent": "add_computers", "level": "oracle"},
    ]:
        sender.send(message)
        sender.sees("socket-notice", "nogāja greizi")
    sender.send({"type": "chat", "text": "x" * 4096})
    sender.sees("socket-notice", "4 KB")
    sender.send(click)
    sender.sees("socket-notice", "Šobrīd to darīt nevar")
    assert tables.load(table.pk) == before
    play_through(sockets, moves_of(DEAL)[:2])


def test_a_flood_is_refused_and_then_cut_off_while_the_table_plays_on(users, watch):
    table = seated(users, DEAL)
    sockets = [watch(table, user) for user in users]
    flooder = watch(table, users[0])
    for _ in range(60):
        flooder.connection.send('{"type":"ping"}')
    flooder.sees("socket-notice", "Pārāk daudz ziņu")
    with suppress(ConnectionClosed):
        for _ in range(1000):
            flooder.connection.send('{"type":"ping"}')
    assert close_code(flooder) == CLOSE_RETRY
    play_through(sockets, moves_of(DEAL)[:2])


def test_an_account_has_a_limited_number_of_sockets(users, open_socket):
    for _ in range(SOCKETS_PER_USER):
        open_socket("/ws/site/", users[0]).settle()
    assert close_code(open_socket("/ws/site/", users[0])) == CLOSE_FOR_GOOD


def test_logging_out_ends_that_logins_sockets_only(users, server, watch):
    table = seated(users, DEAL)
    laptop, phone = watch(table, users[1]), watch(table, users[1])
    client = Client()
    client.cookies["sessionid"] = laptop.key
    client.post("/accounts/logout/")
    assert not Session.objects.filter(pk=laptop.key).exists()
    assert close_code(laptop) == CLOSE_RELOAD
    play_through([phone], [(0, "bid pass")])


def test_a_new_password_ends_the_old_logins_sockets(users, open_socket):
    socket = open_socket("/ws/lobby/", users[0])
    socket.settle()
    users[0].set_password("cita parole 61")
    users[0].save()
    assert close_code(socket) == CLOSE_RELOAD


def test_a_second_tab_keeps_up_and_closing_it_changes_nothing(users, watch):
    table = seated(users, DEAL)
    sockets = [watch(table, user) for user in users]
    second = watch(table, users[2])
    play_through([*sockets, second], moves_of(DEAL)[:2])
    assert second.cards("hand") == sockets[2].cards("hand")
    before = tables.load(table.pk)
    second.close()
    sockets[2].settle()
    assert tables.load(table.pk) == before
    play_through(sockets, moves_of(DEAL)[2:4])


def test_a_change_whose_broadcast_was_lost_still_arrives(users, watch):
    table = seated(users, DEAL)
    socket = watch(table, users[0])
    # This process's in-memory layer does not reach the server.
    play(table, users, moves_of(DEAL)[:2])
    socket.sees("status", "Norok: Ольга")
    socket.sees("chat-log", "Ольга ņem galdu")


def test_a_socket_that_closes_while_it_is_being_written_to_is_no_error(transactional_db, users):
    """daphne raises this between a browser's goodbye and its own word of it, too briefly to hit."""
    events = [{"type": "websocket.connect"}, {"type": "websocket.disconnect", "code": 1001}]
    headers = [(b"host", b"127.0.0.1"), (b"origin", b"http://127.0.0.1")]
    scope = {"headers": headers, "cookies": {"sessionid": session_key(users[0])}}
    scope["query_string"] = f"release={release.stamp()}".encode()
    sent = []

    async def receive():
        return events.pop(0)

    async def send(message):
        sent.append(message["type"])
        if message["type"] == "websocket.send":
            raise Disconnected

    async def serve():
        await SeatBannerConsumer()(scope, receive, send)
        await in_database(connections.close_all)

    outside_playwright(asyncio.run)(serve())
    assert (sent, events) == (["websocket.accept", "websocket.send"], [])
    assert SeatBannerConsumer.open_sockets() == []
