"""People and tables for tests, made through the site's own functions."""

import asyncio
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import wraps

from django.db import connection, connections
from django.test import Client

from accounts.models import User
from games import tables
from games.bots import Level, decide
from games.engine import Action, Move, read_record, seat_view
from games.flow.commands import Intent, RefusedError, Request
from games.flow.options import Help, Options, Plan
from games.tables import clock, sql
from tests.support.cards import case

NICKS = ("Anna", "Jānis", "Ольга")
FOURTH = "Pēteris"
PASSWORD = "kreiča dāma 120"


def outside_playwright(function):
    """Playwright runs an event loop on the test's thread, where a broadcast cannot wait."""

    def call_and_close(database, *args, **kwargs):
        # The test may have pointed its own thread at another site.
        connections["default"] = database.copy()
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
            return thread.submit(call_and_close, connections["default"], *args, **kwargs).result()

    return wrapper


def make_user(nick, **fields):
    return User.objects.create_user(nick, password=PASSWORD, **fields)


def logged_in(user):
    client = Client()
    client.force_login(user)
    return client


def session_key(user):
    return logged_in(user).cookies["sessionid"].value


def pinned_deals(name):
    """The finished deals of a pinned case."""
    return [recorded.deal for recorded in read_record(case(name)["record"])]


def pinned_deal(name, index=0):
    return pinned_deals(name)[index]


def moves_of(deal):
    """A finished deal's moves, as (seat, move)."""
    moves = [Move(Action.BID, bid) for bid in deal.bids]
    moves += [Move(Action.BURY, card) for card in deal.buried]
    moves += [Move(Action.PLAY, card) for card in deal.plays]
    position, seats = deal.as_dealt, []
    for move in moves:
        seats.append(position.turn)
        position = position.after(position.turn, move)
    conceding = [(deal.declarer, Move(Action.CONCEDE))] if deal.conceded else []
    made = [*zip(seats, moves, strict=True), *conceding]
    return [(deal.lineup.seat_of(hand), move) for hand, move in made]


@outside_playwright
def click(table, user, intent, move=None, **fields):
    """What a seated person's click does, without a socket."""
    seq = tables.load(table.pk).seq
    return tables.act(table.pk, Request(user.pk, seq, Intent(intent), move, **fields))


def options_for(*deals, match=None, coached=False, **options):
    """A table that deals these cards first, by their rules."""
    cards = tuple(deal.as_dealt for deal in deals if deal)
    for deal in cards[:1]:
        options |= {"rules": deal.rules, "seats": deal.lineup.size, "maza_zole": deal.maza_zole}
    plan = Plan(match, cards=cards, help=Help.COACH if coached else Help.HINTS)
    return Options(**{"plan": plan, **options})


@outside_playwright
def seated(users, deal=None, *, start=True, **options):
    """A table with these people in seat order. Once it is full, `deal`'s cards are dealt first."""
    table = tables.open_table(users[0], options_for(deal, **options))
    for user in users[1:]:
        tables.sit_down(table.pk, user)
    if start and tables.load(table.pk).is_full:
        for user in users:
            click(table, user, "ready")
    return table


def play(table, users, moves):
    for seat, move in moves:
        click(table, users[seat], "move", move)
    return tables.load(table.pk)


def rewrite(table, change):
    """Store `change(state)` as a new version, or a socket's click would put the old one back."""
    while True:
        before = tables.load(table.pk)
        after = replace(change(before), version=before.version + 1)
        if sql.write([sql.Write(table.pk, before.version, after)]):
            return


def stack_the_deck(table, *deals):
    """Have the table deal these cards next."""

    def stacked(state):
        plan = replace(state.options.plan, cards=tuple(deal.as_dealt for deal in deals))
        return replace(state, options=replace(state.options, plan=plan), planned_cards_dealt=0)

    rewrite(table, stacked)


def deal_again(table, users, deal):
    """From a result screen, have everyone click on to `deal`'s cards."""
    stack_the_deck(table, deal)
    for user in users:
        click(table, user, "ready")


def play_case(users, name, **options):
    """A table at the end of a pinned case's last deal."""
    deals = pinned_deals(name)
    table = seated(users, deals[0], **options)
    for number, deal in enumerate(deals):
        if number:
            deal_again(table, users, deal)
        play(table, users, moves_of(deal))
    return table


def run_out(table, traveller):
    """Move a time_machine traveller to the table's deadline, and act as the server's clock."""
    state = tables.load(table.pk)
    traveller.move_to(max(time.time(), state.due_at + 0.001))
    moves = ()
    if state.turn is not None:
        view = seat_view(state.deal, state.deal.turn, state.tally.pules)
        moves = decide(Level.BASIC, view, random.Random(state.seq))
    if command := clock.at_deadline(table.pk, state, moves):
        with suppress(RefusedError):
            tables.act(table.pk, command)
    return tables.load(table.pk)


def set_deadline(table, timestamp):
    rewrite(table, lambda state: replace(state, due_at=timestamp))


@outside_playwright
def with_computers(user, deal, seat, level="basic", **options):
    """A table of one person and two computer players, which deals `deal`'s cards first."""
    table = tables.open_table(user, options_for(deal, private=True, **options), seat)
    click(table, user, "add_computers", level=level)
    return table
