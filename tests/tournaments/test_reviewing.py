"""Lists and files at the desk: what is plain is stored, and all else is shown and asked about."""

import pytest
from django.core.cache import cache
from django.core.serializers import serialize

from tests.tournaments.steps import answer, desk_step, held, send, stored_standings, url
from tests.tournaments.test_files import CLEAN, FILES, HEADER
from tests.tournaments.workbooks import xlsx
from tournaments.files.people import Person
from tournaments.models import Entrant
from tournaments.scores import listed_people

THREE = ["Velta Āboliņa", "Ģirts Žagars", "Ņina Šķēle"]


@pytest.fixture
def tournament(desk):
    return held(desk)


def names(tournament):
    return [person.name for person in listed_people(tournament).values()]


def admit(desk, tournament, text):
    return desk.post(url("admit", tournament), {"names": text}, follow=True)


def asked(page):
    return [match.person.name for match in page.context["review"].questions]


def test_an_entry_sheet_gives_its_names_and_nothing_else(desk, tournament):
    send(desk, tournament, (FILES / "entrants-with-phones.csv").read_bytes(), "admit")
    assert list(listed_people(tournament).values()) == [Person(name) for name in THREE]


@pytest.mark.parametrize(
    "row",
    [
        "{} 20000011",
        "{}\t20000011",
        "{}, +371 20 000 011",
        "{} (a20000011@inbox.lv)",
        "{} Tel. 20000011",
    ],
)
def test_a_phone_number_is_never_stored_however_it_is_written(desk, tournament, row):
    page = admit(desk, tournament, "\n".join(map(row.format, THREE)))
    assert not names(tournament)
    answer(desk, page)
    assert names(tournament) == THREE
    assert "20000011" not in serialize("json", Entrant.objects.all()) + str(dict(desk.session))


def test_an_old_windows_list_is_shown_before_it_is_stored(desk, tournament):
    page = send(desk, tournament, (FILES / "entrants-1251.txt").read_bytes(), "admit")
    page = answer(desk, page, encoding="cp1257")
    assert ("Čāąķ" not in page.text, "Ļøņš" in page.text, names(tournament)) == (True, True, [])
    answer(desk, answer(desk, page, encoding="cp1251"))
    assert names(tournament) == ["Пётр Орлов", "Анна Белова", "Юрий Щукин"]


def test_the_desk_says_which_column_is_which_and_sees_the_outcome_first(desk, tournament):
    text = "Kas,No kurienes,Par ko,Vecums\nVelta,Ogre,Dūži,Seniori\nĢirts,Cēsis,Dūži,"
    page = send(desk, tournament, xlsx(text), "admit")
    page = answer(desk, page, role=["name", "town", "team", "category"], start=1)
    assert not names(tournament)
    answer(desk, page)
    assert list(listed_people(tournament).values()) == [
        Person("Velta", "Ogre", "Dūži", ("Seniori",)),
        Person("Ģirts", "Cēsis", "Dūži"),
    ]


def test_a_title_and_a_sum_are_asked_about_and_a_surname_may_look_like_one(desk, tournament):
    page = admit(desk, tournament, "Rudens kausa dalībnieki\nJānis Kauss\nAnna\nKopā: 2")
    assert asked(page) == ["Rudens kausa dalībnieki", "Jānis Kauss", "Kopā: 2"]
    assert answer(desk, page, "left_out").context["review"]
    answer(desk, page, "left_out", "new", "left_out")
    assert names(tournament) == ["Jānis Kauss", "Anna"]


def test_a_list_sent_again_adds_only_the_new_and_a_namesake_is_asked_about(desk, tournament):
    admit(desk, tournament, "\n".join(THREE))
    send(desk, tournament, f"Vārds;Komanda\n{THREE[0]};Dūži\nAnna;", "admit")
    assert [person.team for person in listed_people(tournament).values()] == ["Dūži", "", "", ""]
    page = admit(desk, tournament, THREE[0])
    for _double_click in range(2):
        answer(desk, page, "new")
    assert names(tournament) == [*THREE, "Anna", THREE[0]]
    assert {f"{THREE[0]} (Dūži)", THREE[0]} <= stored_standings(tournament).keys()


@pytest.mark.parametrize(
    ("listed", "in_file"),
    [
        ("Jānis Bērziņš (Ogre)", "Jānis Bērziņš"),
        ("Jānis Bērziņš", "Jānis Bērziņš Ogre"),
        ("Jānis Bērziņš", "Berzins Janis"),
        ("Jānis Bērziņš", "J. Bērziņš"),
        ("Jānis Bērziņš", "Jānis Bēziņš"),
        ("Jānis", "Janis"),
    ],
)
@pytest.mark.parametrize("is_same", [True, False])
def test_a_name_that_nearly_matches_is_asked_about(desk, listed, in_file, is_same):
    tournament = held(desk, [listed, "Anna", "Līga"])
    page = send(desk, tournament, f"{HEADER}1,1,Anna,2\n1,1,{in_file},-1\n1,1,Līga,-1")
    assert (asked(page), tournament.tables.count()) == ([in_file], 0)
    answer(desk, page, tournament.entrants.get(name=listed).pk if is_same else "new")
    assert stored_standings(tournament)[listed if is_same else in_file] == (2, 3, -1)
    assert tournament.entrants.count() == 4 - is_same


def test_a_typo_within_a_file_makes_no_second_entrant(desk, tournament):
    rounds = (
        "1,1,Jānis Bērziņš,2\n1,1,Anna,-1\n1,1,Inga,-1\n",
        "2,1,Jānis Bēziņš,2\n2,1,Anna,-1\n",
    )
    page = send(desk, tournament, HEADER + "".join(rounds) + "2,1,Inta,-1")
    assert asked(page) == ["Jānis Bēziņš"]
    answer(desk, page, "twin-0")
    assert stored_standings(tournament)["Jānis Bērziņš"] == (1, 12, 4)


def test_two_names_of_one_round_cannot_be_one_entrant(desk):
    tournament = held(desk, ["Jānis Ozols", "Anna", "Līga"])
    page = send(desk, tournament, HEADER + "1,1,J. Ozols,2\n1,1,Ozols,-1\n1,1,Līga,-1")
    same = tournament.entrants.get(name="Jānis Ozols").pk
    assert "divas vietas" in answer(desk, page, same, same).text
    assert (tournament.entrants.count(), tournament.tables.count()) == (3, 0)


def test_a_sheet_for_each_round_is_imported_one_at_a_time(desk, tournament):
    one_round = "Galds,Spēlētājs,Punkti\n1,Anna,2\n1,Jānis,-1\n1,Līga,-1"
    book = xlsx(one_round, one_round.replace("Anna,2", "Anna,4").replace("-1", "-2"))
    answer(desk, send(desk, tournament, book))
    answer(desk, answer(desk, send(desk, tournament, book), sheet="Sheet2"))
    assert stored_standings(tournament)["Anna"] == (1, 12, 6)


def test_a_refusal_comes_first_on_a_page_that_can_be_opened_again(desk, tournament):
    page = send(desk, tournament, CLEAN.replace(",4", ",5"))
    assert page.text.index("6. rinda") < page.text.index("Kas ir kurā kolonnā")
    assert desk.get(page.request["PATH_INFO"]).status_code == 200
    assert "novecojusi" in answer(desk, page, file="x").text


def test_files_and_changes_at_the_desk_have_limits(desk, tournament):
    marks = "a" + "\u0301" * 40_000 + "\u0316" * 40_000
    assert "Nekas nav saglabāts" in send(desk, tournament, marks[:120_000], "admit").text
    pages = [send(desk, tournament, "x") for _ in range(20)]
    assert ["Pārāk daudz failu" in page.text for page in pages[-2:]] == [False, True]
    cache.clear()
    codes = {desk.post(url("step", tournament, 0)).status_code for _ in range(240)}
    assert (codes, desk_step(desk, tournament, "start").status_code) == ({302}, 429)
