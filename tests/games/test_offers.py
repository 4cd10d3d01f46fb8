"""Whatever a page offers is allowed, and whatever it withholds is refused."""

import re

import pytest
from django.db import transaction

from accounts.models import FOREVER, User
from games import tables
from games.bots import Level
from games.flow.options import Options, Plan
from games.models import DealRecord
from lobby.matchmaking import play_with_computers
from tests.support.tables import click, logged_in, make_user, moves_of, pinned_deal, play, seated

DEAL = pinned_deal("maza zole conceded")

SITUATIONS = {
    "free": lambda user, host: None,
    "guest": lambda user, host: User.objects.filter(pk=user.pk).update(is_guest=True),
    "banned": lambda user, host: User.objects.filter(pk=user.pk).update(banned_until=FOREVER),
    "ignoring": lambda user, host: user.ignored.add(host),
    "ignored": lambda user, host: host.ignored.add(user),
    "at that table": lambda user, host: tables.sit_down(tables.table_of(host.pk).pk, user),
    "with people": lambda user, host: seated([user, make_user("Ģirts"), make_user("Zane")]),
    "waiting alone": lambda user, host: seated([user], private=True),
    "with computers": lambda user, host: play_with_computers(user, Level.BASIC),
}


@pytest.mark.slow
@pytest.mark.parametrize("situation", SITUATIONS)
def test_a_way_to_a_seat_is_offered_exactly_when_it_works(users, situation):
    play(seated(users, DEAL), users, moves_of(DEAL))
    for each in users:
        click(tables.table_of(each.pk), each, "leave")
    user, deal = make_user("Marta"), DealRecord.objects.get().pk
    table = seated(users[:1])
    kept = tables.open_table(
        users[1], Options(plan=Plan(reserved=(None, users[0].pk, users[2].pk)))
    )
    SITUATIONS[situation](user, users[0])
    client, before = logged_in(user), tables.table_of(user.pk)
    for path, button, action in [
        ("/lobby/", f'id="join-{table.code}"', f"/lobby/join/{table.code}/"),
        ("/lobby/", f'id="join-{kept.code}"', f"/lobby/join/{kept.code}/"),
        (table.get_absolute_url(), 'id="join"', f"/lobby/join/{table.code}/"),
        ("/lobby/", 'id="quick-game"', "/lobby/quick/"),
        ("/lobby/", 'id="new-game"', "/lobby/new/"),
        ("/lobby/", 'id="computer-game"', "/play/"),
        ("/learn/", 'id="coached-game"', "/play/"),
        (f"/deal/{deal}/", 'id="play-again"', f"/play/again/{deal}/"),
    ]:
        page = client.get(path).text
        with transaction.atomic():
            fields = dict(re.findall(r'name="(warned)" value="(on)"', page))
            asked = client.post(action, fields).text
            if agreed := dict(re.findall(r'name="(closes)" value="(\w+)"', asked)):
                client.post(action, fields | agreed)
            assert (button in page) == (tables.table_of(user.pk) != before), (path, button)
            transaction.set_rollback(True)


def test_a_game_with_the_computer_ends_only_after_a_warning(db, client):
    first = client.post("/play/").url
    assert "tava pašreizējā beigsies" in client.get("/learn/").text
    assert "Spēlēt uzreiz" not in client.get("/").text
    assert client.post("/play/", {"coached": "on"}).url == first
    assert client.post("/play/", {"coached": "on", "warned": "on"}).url != first


def test_the_lobbys_buttons_follow_the_viewers_seat(users, open_socket):
    table = seated(users[:2])
    lobby = open_socket("/ws/lobby/", users[0])
    lobby.sees("open-tables", "Atpakaļ pie galda")
    assert "Ātrā spēle" not in lobby.text("lobby-actions")
    click(table, users[0], "leave")
    lobby.sees("lobby-actions", "Ātrā spēle")
