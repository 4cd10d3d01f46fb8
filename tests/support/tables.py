"""People and tables for tests, made through the site's own functions."""

import asyncio
import random
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime
from functools import wraps

from django.db import connection
from django.test import Client

from accounts.models import User
from games import tables
from games.bots import Level, decide
from games.engine import Action, Move, read_record, seat_view
from games.flow.commands import Intent, Request
from games.flow.state import Options
from games.models import Table
from games.tables import clock, stored_state
from tests.support.cards import case

NICKS = ("Anna", "Jānis", "Ольга")
PASSWORD = "kreiča dāma 120"


def outside_playwright(function):
    """Playwright runs an event loop on the test's thread, where a broadcast cannot wait."""

    def call_and_close(*args, **kwargs):
        try:
            return function(*args, **kwargs)
        finally:
            connection.close()

    @wraps(function)
    def wrapper(*args, **kwargs):
        try:
            asyncio.get_running_loop()
        except RuntimeError:
            return function(*args, **kwargs)
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(call_and_close, *args, **kwargs).result()

    return wrapper


def make_user(nick, **fields):
    return User.objects.create_user(nick, password=PASSWORD, **fields)


def logged_in(user):
    client = Client()
    client.force_login(user)
    return client


def session_key(user):
    return logged_in(user).cookies["sessionid"].value


def pinned_deal(name, index=0):
    """A finished deal from the pinned cases."""
    return read_record(case(name)["record"])[index].deal


def undealt(deal):
    return replace(deal, bids=(), buried=(), plays=(), conceded=False)


def moves_of(deal):
    """A finished deal's moves, as (seat, move)."""
    moves = [Move(Action.BID, bid) for bid in deal.bids]
    moves += [Move(Action.BURY, card) for card in deal.buried]
    moves += [Move(Action.PLAY, card) for card in deal.plays]
    position, seats = undealt(deal), []
    for move in moves:
        seats.append(position.turn)
        position = position.after(position.turn, move)
    conceding = [(deal.declarer, Move(Action.CONCEDE))] if deal.conceded else []
    return [*zip(seats, moves, strict=True), *conceding]


@outside_playwright
def click(table, user, intent, move=None, **fields):
    """What a seated person's click does, without a socket."""
    seq = tables.load(table.pk).seq
    return tables.act(table.pk, Request(user.pk, seq, Intent(intent), move, **fields))


@outside_playwright
def seated(users, deal=None, *, start=True, **options):
    """A table with these people in seat order. With three, `deal`'s cards are dealt first."""
    if deal:
        options["rules"] = deal.rules
    table = tables.open_table(users[0], Options(**options), deal and undealt(deal))
    for user in users[1:]:
        tables.sit_down(table.pk, user)
    if start and len(users) == 3:
        for user in users:
            click(table, user, "ready")
    return table


def play(table, users, moves):
    for seat, move in moves:
        click(table, users[seat], "move", move)
    return tables.load(table.pk)


def deal_again(table, users, deal):
    """From a result screen, have everyone click on to `deal`'s cards."""
    state = replace(tables.load(table.pk), preset=undealt(deal))
    Table.objects.filter(pk=table.pk).update(state=stored_state.encode(state))
    for user in users:
        click(table, user, "ready")


def run_out(table, traveller):
    """Move a time_machine traveller to the table's deadline, and act as the server's clock."""
    state = tables.load(table.pk)
    traveller.move_to(max(time.time(), state.due_at + 0.001))
    moves = ()
    if state.turn is not None:
        view = seat_view(state.deal, state.turn, state.tally.pules)
        moves = decide(Level.BASIC, view, random.Random(state.seq))
    clock.apply_timeout(table.pk, state, moves)
    return tables.load(table.pk)


def set_deadline(table, timestamp):
    state = stored_state.encode(replace(tables.load(table.pk), due_at=timestamp))
    Table.objects.filter(pk=table.pk).update(
        state=state, due_at=datetime.fromtimestamp(timestamp, UTC)
    )


@outside_playwright
def with_computers(user, deal, seat, level="basic", **options):
    """A table of one person and two computer players, which deals `deal`'s cards first."""
    table = tables.open_table(
        user, Options(deal.rules, private=True, **options), undealt(deal), seat
    )
    click(table, user, "add_computers", level=level)
    return table
