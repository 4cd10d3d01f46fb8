"""What anyone with the link gets: workbooks, the report, the projector, and the way to the next."""

import json
from datetime import timedelta

import pytest
from django.conf import settings
from django.urls import reverse

from tests.support.commands import command
from tests.support.tables import logged_in
from tests.tournaments.steps import (
    announced,
    answer,
    begun,
    desk_step,
    fresh,
    held,
    members,
    send,
    stored_standings,
    url,
)
from tests.tournaments.workbooks import sheets_of
from tournaments.online import entries
from tournaments.pages import downloads

RESULTS = """Kārta;Galds;Vārds;Pilsēta;Komanda;Kategorija;Punkti;Zoles
1;1;Velta Āboliņa;Ogre;Dūži;Dāmas, Seniori;20;2
1;1;=1+1;;Dūži;;x;
1;1;Ģirts Žagars;Cēsis;Kalpi;Seniori;-8;1
1;1;Ņina Šķēle;;Kalpi;dāmas;-12;
2;1;Velta Āboliņa;;;;1;
2;1;Ģirts Žagars;;;;1;
2;1;Ņina Šķēle;;;;-2;
"""


@pytest.fixture
def finished(desk):
    tournament = held(desk, name="Rudens kauss", venue="Ogres nams", starts_at="2026-10-03T10:00")
    send(desk, tournament, RESULTS)
    desk_step(desk, tournament, "finish")
    return tournament


def test_the_report_is_in_latvian_and_previews_the_link(finished, client):
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "ru"
    page = client.get(url("page", finished))
    occasion, winners, prizes = page.context["overview"].report.paragraphs
    assert occasion == (
        "2026. gada 3. oktobrī notika zolītes turnīrs “Rudens kauss”. "
        "Norises vieta – Ogres nams. 2 kārtās spēkiem mērojās 3 spēlētāji."
    )
    assert winners.startswith(
        "Uzvarēja Velta Āboliņa (Ogre), izcīnot 11 lielos punktus (+21). Otro"
    )
    assert prizes == (
        "Komandu vērtējumā uzvarēja “Kalpi”, kopā iegūstot 13 lielos punktus (−21). "
        "Kategorijā “Dāmas” uzvarēja Velta Āboliņa (Ogre). "
        "Kategorijā “Seniori” uzvarēja Velta Āboliņa (Ogre). "
        "Visvairāk zoļu – 2 – uzvarēja Velta Āboliņa (Ogre)."
    )
    assert f'og:description" content="03.10.2026 10:00, Ogres nams. {winners}"' in page.text


def test_a_workbook_has_the_readers_headings_and_names_stay_text(finished, client):
    sheets = sheets_of(client.get(url("standings_workbook", finished)).content)
    assert list(sheets) == ["Kopvērtējums", "Komandas", "Kategorijas", "Zoles"]
    header, first, *_others, last = sheets["Kopvērtējums"]
    assert header[:3] + header[-1:] == ["Vieta", "Spēlētājs", "Pilsēta", "2. kārta: punkti"]
    assert first == [
        1,
        "Velta Āboliņa",
        "Ogre",
        "Dūži",
        "Dāmas, Seniori",
        11,
        21,
        2,
        1,
        6,
        20,
        1,
        5,
        1,
    ]
    assert last[:2] == ["", "=1+1"]
    assert client.get(url("results_file", finished)).text.split()[:1] == [
        "\ufeffround,table,player,points,note"
    ]


@pytest.mark.parametrize("language", ["lv", "ru", "en"])
@pytest.mark.parametrize("route", ["results_workbook", "standings_workbook"])
def test_a_workbook_comes_in_again(finished, desk, client, tmp_path, language, route):
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = language
    (file := tmp_path / "book.xlsx").write_bytes(client.get(url(route, finished)).content)
    page = send(desk, again := held(desk), file.read_bytes())
    if route == "standings_workbook":
        answer(desk, page)
    assert stored_standings(again) == stored_standings(finished)
    assert json.loads(command("standings", file, "--json"))["teams"][0]["team"] == "Kalpi"


def test_a_file_is_written_once_for_each_change_and_a_large_one_has_a_limit(finished, client, desk):
    rows = (f"{turn},{n // 3 + 1},P{n},0\n" for turn in range(1, 11) for n in range(60))
    send(desk, large := held(desk), "round,table,player,points\n" + "".join(rows))
    downloads._written.cache_clear()
    for tournament, last in ((finished, 200), (large, 429)):
        codes = [client.get(url("results_file", tournament)).status_code for _ in range(31)]
        assert codes == [200] * 30 + [last]
    assert downloads._written.cache_info().misses == 2


def test_the_projector_pages_a_crowd_and_shows_only_seats_until_the_clock_starts(desk, client):
    tournament = held(desk, [f"P{number}" for number in range(120)])
    desk_step(desk, tournament, "start")
    slides = client.get(url("screen", tournament)).context["slides"].slides
    assert [(one.kind, sum(map(len, one.columns))) for one in slides] == [("seats", 40)] * 3


def test_the_projector_says_so_while_nobody_has_entered(desk, client):
    notice = "Vēl neviens nav pieteicies."
    empty = held(desk)
    assert notice in client.get(url("screen", empty)).text
    entries.call_off(empty)
    assert notice not in client.get(url("screen", empty)).text
    assert notice not in client.get(url("screen", held(desk, ["Anna"], name="Otrs"))).text


def test_the_terms_of_entry_are_told_beforehand(no_series, client):
    [member] = members(1)
    for rounds, closes in ((2, "līdz sākumam"), (5, "līdz 3. kārtas sākumam")):
        address = url("page", announced(rounds=rounds))
        for visitor in (client, logged_in(member)):
            assert f"vismaz trīs. Pieteikties var {closes}" in visitor.get(address).text


def test_a_latecomer_is_told_which_round_they_missed(no_series, traveller):
    *early, late = members(4)
    tournament, _game = begun(early, traveller, rounds=3)
    entries.enter(tournament, late)
    assert "1. kārta sākās bez tevis" in logged_in(late).get(url("page", tournament)).text
    assert "bez tevis" not in logged_in(early[0]).get(url("page", tournament)).text


def test_a_called_off_or_vanished_evening_offers_the_next(no_series, client):
    off, following = announced(), announced(seconds=timedelta(1).total_seconds(), name="Rīt")
    entries.call_off(off)
    assert url("next", off) in client.get(url("page", fresh(off))).text
    assert client.get(url("next", off)).url == url("page", following)
    page = client.get(reverse("tournaments:page", args=["NOBODYCAME"]))
    assert (page.status_code, url("page", following) in page.text) == (404, True)


def test_the_rules_page_gives_the_big_points(client, db):
    section = client.get("/rules/").text.partition('id="tournaments"')[2]
    assert "5 spēlētāji: 6, 4, 2, 1, 0." in section
