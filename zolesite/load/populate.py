"""Fills the throwaway database. It runs in a process whose settings lead there."""

import random
import sys

import msgspec
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction

from accounts.models import User
from games import tables
from games.bots import Level
from games.bots.pool import hint_sync
from games.engine import DECK, Rules, deal_from, seat_view
from games.engine.seats import HandIndex
from games.flow.options import Options
from lobby.matchmaking import play_with_computers
from zolesite.load.cast import Cast, Party
from zolesite.operations import startup


def main(table_count: int, strong_count: int, lobby_count: int) -> None:
    startup.migrate()
    with transaction.atomic():
        cast = Cast(
            [people_at_a_table() for _ in range(table_count)],
            [_person_with_computers() for _ in range(strong_count)],
            [log_in(new_user()) for _ in range(lobby_count)],
        )
    if strong_count:
        # The search compiles once in a site's life, which is not what is being measured.
        hint_sync(seat_view(deal_from(random.sample(DECK, len(DECK)), Rules.PM, 0), HandIndex(0)))
    sys.stdout.write(msgspec.json.encode(cast).decode())


def people_at_a_table() -> Party:
    host, *others = [new_user() for _ in range(Options.seats)]
    table = tables.open_table(host, Options())
    for user in others:
        tables.sit_down(table.pk, user)
    return Party(table.code, [log_in(user) for user in (host, *others)])


def _person_with_computers() -> Party:
    user = new_user()
    return Party(play_with_computers(user, Level.STRONG).code, [log_in(user)])


def new_user() -> User:
    return User.objects.create_user(f"Player{User.objects.count() + 1}")


def log_in(user: User) -> str:
    session = SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = "accounts.backends.NickBackend"
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return str(session.session_key)
