"""Who runs a desk, what strangers read of it, and what becomes of it when people go."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from accounts.own_data import collect, delete_account
from tests.support.tables import logged_in, make_user
from tests.tournaments.steps import NAMES, desk_step, fresh, held, send, tap, type_totals, url
from tests.tournaments.workbooks import sheets_of
from tournaments.models import Sheet, Tournament
from tournaments.real import rounds


@pytest.fixture
def tournament(desk):
    desk_step(desk, tournament := held(desk, NAMES[:3]), "start")
    return tournament


@pytest.fixture
def helper(desk, tournament):
    user = make_user("Palīgs")
    desk.post(url("helpers", tournament), {"nick": "palīgs"})
    return user


def test_a_helper_shares_the_desk_and_is_named_in_its_log(desk, tournament, helper):
    own = logged_in(helper)
    assert url("desk", tournament) in own.get(reverse("tournaments:index")).text
    type_totals(own, tournament.tables.get(), 2, -1, -1)
    assert desk.get(url("desk", tournament)).context["log"][0].by == helper
    for route in ("delete", "helpers"):
        assert own.post(url(route, tournament), {"nick": "Rīkotāja"}).status_code == 403
    assert collect(helper)["tournaments_helped"][0]["name"] == tournament.name
    desk.post(url("helpers", tournament), {"remove": helper.pk})
    assert own.get(url("desk", tournament)).status_code == 404


def test_a_helper_must_have_an_account_and_may_leave(desk, tournament, helper):
    assert "Palīgam vajag" in desk.post(url("helpers", tournament), {"nick": "Neviens"}).text
    logged_in(helper).post(url("helpers", tournament), {"remove": helper.pk})
    helper.ignored.add(tournament.organiser)
    assert "nevar būt palīgs" in desk.post(url("helpers", tournament), {"nick": "Palīgs"}).text
    assert not tournament.helpers.exists()


def test_a_ban_closes_the_desk_to_that_person_alone(desk, organiser, tournament, helper):
    type_totals(desk, table := tournament.tables.get(), 2, -1, -1)
    User.objects.filter(pk=organiser.pk).update(banned_until=timezone.now() + timedelta(1))
    for page in (
        desk.get(url("desk", tournament)),
        send(desk, tournament, "Cits", "admit"),
        type_totals(desk, table, 4, -2, -2),
    ):
        assert (page.status_code, "rīkotāja lapu lietot nevari" in page.text) == (403, True)
    assert (tournament.entrants.count(), fresh(table).points) == (3, [2, -1, -1])
    assert logged_in(helper).get(url("desk", tournament)).status_code == 200


def test_strangers_read_no_swearing_and_the_desk_reads_every_name(desk, client):
    tournament = held(desk, venue="Fucking zāle")
    people = "Vārds;Pilsēta;Komanda;Kategorija\nFucker;Fucking;Fuckers;Fuck\nAnna Dirsa\nJānis Suka"
    send(desk, tournament, people, "admit")
    desk_step(desk, tournament, "start")
    for _deal in range(2):
        tap(client, Sheet.objects.get(), "zole won plain", 0)
    in_play = [client.get(Sheet.objects.get().get_absolute_url()).text]
    desk_step(desk, tournament, "finish")
    pages = [("page",), ("news",), ("screen",), ("standings",), ("round", 1), ("find_table", 1)]
    pages += [("table", 1, 1), ("results_file",), ("standings_file",)]
    read = in_play + [client.get(url(name, tournament, *args)).text for name, *args in pages]
    for name in ("results_workbook", "standings_workbook"):
        read.append(str(sheets_of(client.get(url(name, tournament)).content)))
    for text in read:
        assert ("Fuck" in text, "Dirsa" in text, "Jānis Suka" in text) == (False, False, True)
    for name in ("desk", "screen", "results_file", "score_sheets"):
        assert "Anna Dirsa" in desk.get(url(name, tournament)).text


def test_deleting_an_account_says_what_goes_and_a_helper_takes_over(desk, tournament, helper):
    alone = held(desk, NAMES[:3], name="Vienatnē")
    page = desk.get(reverse("account_delete"), follow=True).text
    assert "to pārņems Palīgs" in page
    assert "tiks izdzēsts ar visiem" in page.partition("Vienatnē")[2]
    delete_account(tournament.organiser_id)
    assert not Tournament.objects.filter(pk=alone.pk).exists()
    assert (fresh(tournament).organiser, tournament.helpers.count()) == (helper, 0)


@pytest.mark.parametrize("what", ["delete", "step", "totals", "tap"])
def test_what_is_deleted_while_a_request_waits_for_its_lock_is_no_fault(
    desk, tournament, monkeypatch, what
):
    table, asks = tournament.tables.get(), {"delete": "tournaments.real.views.door.allow"}
    sheet = table.sheet

    def overtaken(*_limit):
        rounds.delete(tournament)
        return True

    asks |= {
        "step": asks["delete"],
        "totals": asks["delete"],
        "tap": "tournaments.sheets.views.allow",
    }
    monkeypatch.setattr(asks[what], overtaken)
    page = {
        "delete": lambda: desk.post(url("delete", tournament), follow=True),
        "step": lambda: desk_step(desk, tournament, "take_back"),
        "totals": lambda: type_totals(desk, table, 2, -1, -1),
        "tap": lambda: tap(desk, sheet, "passed"),
    }[what]()
    assert page.status_code == (200 if what == "delete" else 404)
    assert not Sheet.objects.exists()


def test_a_tap_that_is_overtaken_by_taking_the_seating_back_is_told_so(
    organiser, tournament, client, monkeypatch
):
    sheet = Sheet.objects.get()
    monkeypatch.setattr(
        "tournaments.sheets.views.allow",
        lambda *_limit: rounds.take_back(tournament, 1, organiser) or True,
    )
    assert "sadalījums ir mainīts" in tap(client, sheet, "passed").text
