"""Four seats, matches and stakes: choosing them, and seeing them before sitting down."""

import re

import pytest

from games import tables
from games.engine.rules import Stake
from games.models import Table
from tests.support.tables import logged_in, seated

UNUSUAL = {"maza_zole": "on", "seats": 4, "length": "short", "stakes": "6-7"}


def opened(user, **fields):
    logged_in(user).post("/lobby/new/", fields)
    return tables.load(Table.objects.get().pk).options


def words(page):
    return " ".join(re.sub(r"<[^>]*>", "", page.text).split())


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, (3, None, (5, 6))),
        (UNUSUAL, (4, 8, (6, 7))),
        ({"length": "short"}, (3, 6, (5, 6))),
        ({"seats": 4, "length": "long", "serpa_zole": "on", "stakes": "6-6"}, (4, 24, (6, 6))),
        ({"length": "medium", "stakes": "6-7"}, (3, 12, (5, 6))),
    ],
)
def test_the_host_chooses_seats_length_and_stakes(users, fields, expected):
    options = opened(users[0], **fields)
    assert (options.seats, options.plan.deals, options.maza_zole) == expected


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"seats": 5}, "trīs vai četras"),
        ({"length": 7}, "partiju skaitu mačā"),
        ({"stakes": 9}, "likmēm"),
    ],
)
def test_an_impossible_choice_is_refused_by_name(users, fields, cause):
    assert cause in logged_in(users[0]).post("/lobby/new/", fields, follow=True).text
    assert not Table.objects.exists()


def test_what_is_unusual_shows_before_one_sits_down(users):
    opened(users[0], **UNUSUAL)
    client, terms = logged_in(users[1]), "Mačs: 8 partijas Četratā Mazā zole +6/−7"
    assert f"Zole [PM] : Anna - ??? - ??? - ??? {terms}" in words(client.get("/lobby/"))
    room = words(client.get(Table.objects.get().get_absolute_url()))
    assert f"Trūkst trīs spēlētāju Zole [PM] {terms}" in room


@pytest.mark.parametrize("unusual", [{"seats": 4}, {"match": 6}, {"maza_zole": Stake(6, 7)}])
def test_a_quick_game_never_leads_to_an_unusual_table(users, unusual):
    table = seated(users[:2], **unusual)
    logged_in(users[2]).post("/lobby/quick/")
    assert tables.table_of(users[2].pk) not in (None, table)
