"""A site that release fab0309 wrote opens whole, and all that was under way there goes on.

Never rewrite the files in tests/cases/fab0309. They hold one site as a database and as a backup,
and `site.json` has the figures that the release gave for it.
"""

import json

import pytest
import time_machine
from django.test import Client

from accounts.models import User
from games import tables
from games.engine import Move
from games.models import Table
from lobby.company.friends import Relation, relation
from ratings.models import Rating
from tests.support.commands import command
from tests.support.tables import click, logged_in
from tests.tournaments import steps
from tests.training.steps import play_deals, recount
from tests.upgrades.released import CASES, WAYS, opened
from tournaments.models import Sheet, Tournament
from training.models import Day

FACTS = json.loads((CASES / "fab0309" / "site.json").read_text())


@pytest.fixture(params=WAYS)
def traveller(request, transactional_db, settings, tmp_path):
    with (
        time_machine.travel(FACTS["written_at"] + 5, tick=False) as traveller,
        opened("fab0309", request.param, settings, tmp_path),
    ):
        yield traveller


def member(nick):
    return User.objects.get(username=nick)


def standings(tournament):
    return {name: list(line) for name, line in steps.stored_standings(tournament).items()}


def totals(page):
    return [seat["total"] for seat in page.context["seats"]]


def test_the_site_is_whole_and_plays_on(traveller):
    assert dict(Rating.objects.values_list("user__username", "value")) == FACTS["ratings"]
    assert relation(member("Anna"), member("Jānis")) is Relation.FRIENDS
    assert relation(member("Anna"), member("Ольга")) is Relation.RECEIVED
    finish_the_deal(FACTS["table"])
    write_on_the_sheet(FACTS["sheet"])
    finish_the_real_tournament(FACTS["real"])
    finish_the_daily_attempt(FACTS["daily"])
    finish_the_online_tournament(FACTS["online"], traveller)
    assert "No differences" in command("recalculate_ratings", "--check", "-v0")


def finish_the_deal(pinned):
    table = Table.objects.get(code=pinned["code"])
    assert "Marta" in logged_in(member("Marta")).get(table.get_absolute_url()).text
    for nick, move in pinned["rest"]:
        click(table, member(nick), "move", Move.parse(move))
    assert list(tables.load(table.pk).tally.totals) == pinned["totals"]


def write_on_the_sheet(pinned):
    sheet, phone = Sheet.objects.get(key=pinned["key"]), Client()
    assert totals(phone.get(sheet.get_absolute_url())) == pinned["totals"]
    assert totals(steps.tap(phone, sheet, "undo")) == [-3, 6, -3]


def finish_the_real_tournament(pinned):
    tournament, desk = Tournament.objects.get(code=pinned["code"]), logged_in(member("Rīkotāja"))
    assert standings(tournament) == pinned["standings"]
    assert desk.get(steps.url("results_file", tournament)).content.decode() == pinned["results"]
    sheet, phone = Sheet.objects.get(key=pinned["sheet"]), Client()
    assert totals(phone.get(sheet.get_absolute_url())) == pinned["totals"]
    steps.tap(phone, sheet, "zole won plain", 2)
    steps.desk_step(desk, tournament, "finish")
    assert steps.fresh(tournament).stage == Tournament.Stage.FINISHED
    assert sum(big_points for _, big_points, _ in standings(tournament).values()) == 4 * 12


def finish_the_daily_attempt(pinned):
    day = Day.objects.get(date=pinned["date"])
    assert recount(day) == pinned["finished"]
    user = member(pinned["under_way"])
    assert logged_in(user).get(f"/daily/{day.date}/4/").status_code == 200
    assert play_deals(day, user, "easy", count=3).finished_at
    assert user.username in recount(day)


def finish_the_online_tournament(pinned, traveller):
    tournament = Tournament.objects.get(code=pinned["code"])
    assert standings(tournament) == pinned["standings"]
    assert len(steps.games_in_play(tournament)) == 1
    steps.play_round(tournament, [member(nick) for nick in pinned["standings"]], traveller)
    assert steps.fresh(tournament).stage == Tournament.Stage.FINISHED
    assert steps.stored_standings(tournament) == steps.recount(tournament)
