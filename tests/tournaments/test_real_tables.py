import pytest

from accounts.own_data import collect, delete_account
from ratings.models import Rating
from tests.support.tables import logged_in, make_user
from tests.tournaments.steps import (
    NAMES,
    desk_step,
    fresh,
    held,
    seated_names,
    stored_standings,
    tap,
    type_totals,
    upload,
    url,
)
from tests.tournaments.test_files import CLEAN, EXPECTED, HEADER, SAVED
from tournaments.models import Change, Entrant, Sheet, Tournament


@pytest.fixture
def tournament(desk, lot):
    """Of seven, in its first round."""
    tournament = held(desk, NAMES[:7])
    desk_step(desk, tournament, "start")
    return tournament


def finish_round(desk, tournament):
    for table in tournament.tables.filter(finished=False):
        type_totals(desk, table, *{3: (4, 1, -5), 4: ("+9", 2, "−3", -8)}[len(table.players)])


def test_a_round_waits_for_every_result_and_starts_once(desk, tournament):
    assert "vēl nav rezultāta: 1, 2" in desk_step(desk, tournament, "start").text
    finish_round(desk, tournament)
    order = list(stored_standings(tournament))
    for _double_click in range(2):
        desk_step(desk, tournament, "start", seen=1)
    assert (fresh(tournament).round, seated_names(tournament, 2)) == (2, [order[:4], order[4:]])
    finish_round(desk, tournament)
    assert 'data-stage="finished"' in desk_step(desk, tournament, "finish").text
    assert not Rating.objects.exists()


def test_latecomers_and_leavers_count_from_the_next_round(desk, tournament):
    leaver = Entrant.objects.get(name="Anna")
    desk.post(url("admit", tournament), {"names_file": upload("Žanis\r\nJĀNIS".encode("cp1257"))})
    desk.post(url("entrant", tournament, leaver.pk), {"playing": "no"})
    finish_round(desk, tournament)
    desk_step(desk, tournament, "start")
    seated = {name for table in seated_names(tournament, 2) for name in table}
    assert seated == {*NAMES[1:7], "Žanis"}
    assert "Anna" in stored_standings(tournament)


def test_a_seating_is_taken_back_only_before_play(desk, tournament, client):
    old = Sheet.objects.first()
    desk_step(desk, tournament, "take_back")
    assert client.get(old.get_absolute_url()).status_code == 404
    desk_step(desk, tournament, "start")
    tap(client, Sheet.objects.first(), "passed")
    assert "jau ir sākusies" in desk_step(desk, tournament, "take_back").text


@pytest.mark.parametrize(
    ("points", "message"),
    [
        ((9, 2, -3, -7), "bet tā ir +1"),
        ((9, "", -1, -8), "errorlist"),
        (("x", 0, 0, 0), "errorlist"),
    ],
)
def test_totals_must_be_numbers_that_sum_to_zero(desk, tournament, points, message):
    assert message in type_totals(desk, tournament.tables.first(), *points).text
    assert not tournament.tables.filter(finished=True).exists()


def test_a_correction_is_recorded_and_moves_the_standings_but_no_seat(desk, tournament, client):
    finish_round(desk, tournament)
    desk_step(desk, tournament, "start")
    seats, last = seated_names(tournament, 2), seated_names(tournament, 1)[0][3]
    type_totals(desk, tournament.tables.first(), -8, 2, -3, 9)
    assert seated_names(tournament, 2) == seats
    assert client.get(url("standings_file", tournament)).text.split()[1] == f"1,{last},6,9"
    change = Change.objects.latest("pk")
    assert (str(change.by), change.before[0], change.after[0]) == ("Rīkotāja", 9, -8)
    assert f"{last} <del>−8</del>" in desk.get(url("desk", tournament)).text


def test_a_tables_link_keeps_that_rounds_sheet_and_nothing_else(desk, tournament, client):
    own, other = tournament.tables.all()
    assert own.sheet.key in desk.get(url("cards", tournament)).text
    tap(client, own.sheet, "passed")
    tap(client, own.sheet, "lielais lost plain", 2)
    assert (fresh(own).finished, fresh(own).points) == (True, [3, 3, -9, 3])
    assert other.sheet.key not in client.get(own.sheet.get_absolute_url()).text
    for name, *args in [("page",), ("news",), ("screen",), ("round", 1), ("table", 1, 1)]:
        page = client.get(url(name, tournament, *args))
        assert page.status_code == 200
        assert own.sheet.key not in page.text
    finish_round(desk, tournament)
    assert "ievadījis rīkotājs" in tap(client, other.sheet, "passed").text
    desk_step(desk, tournament, "start")
    assert "Šī kārta ir beigusies" in tap(client, own.sheet, "undo").text
    tap(desk, own.sheet, "undo")
    tap(desk, own.sheet, "lielais won plain", 2)
    assert fresh(own).points == [-2, -2, 6, -2]
    assert [str(change.by) for change in own.changes.all()] == ["None", "Rīkotāja", "Rīkotāja"]


def test_a_result_that_was_undone_must_be_mended_before_going_on(desk, tournament, client):
    sheet = tournament.tables.first().sheet
    tap(client, sheet, "passed")
    tap(client, sheet, "passed")
    finish_round(desk, tournament)
    desk_step(desk, tournament, "start")
    finish_round(desk, tournament)
    tap(desk, sheet, "undo")
    desk_step(desk, tournament, "finish")
    assert fresh(tournament).is_open


def test_the_desk_is_its_organisers_alone(tournament, client):
    stranger, entrant = logged_in(make_user("Cits")), Entrant.objects.first()
    for name, *args in [("desk",), ("cards",), ("totals", 1, 1), ("entrant", entrant.pk)]:
        assert stranger.get(url(name, tournament, *args)).status_code == 404
        assert client.get(url(name, tournament, *args)).status_code == 302
    for name, *args in [("admit",), ("import",), ("delete",), ("step", 1), ("enter",)]:
        assert stranger.post(url(name, tournament, *args)).status_code == 404


def test_results_go_out_and_come_in_again(desk):
    tournament = held(desk)
    desk.post(url("import", tournament), {"results": upload(SAVED["latvian excel"])})
    assert desk.get(url("results_file", tournament)).text.split() == ("\ufeff" + CLEAN).split()
    desk_step(desk, tournament, "start")
    assert seated_names(tournament, 2) == EXPECTED["next_round"]


@pytest.mark.parametrize(
    ("content", "message"),
    [(CLEAN.replace(",4", ",5"), "6. rinda"), (CLEAN, "sēdēja citi spēlētāji")],
    ids=["sum", "seats"],
)
def test_a_bad_file_imports_nothing(desk, tournament, content, message):
    assert message in desk.post(url("import", tournament), {"results": upload(content)}).text
    assert (Entrant.objects.count(), Change.objects.count()) == (7, 0)


def test_an_import_corrects_a_seated_round_and_has_a_limit(desk):
    tournament = held(desk)
    for content in (CLEAN, CLEAN.replace("Anna,6", "Anna,9").replace("Jānis,-6", "Jānis,-9")):
        desk.post(url("import", tournament), {"results": upload(content)})
    assert stored_standings(tournament)["Anna"] == (1, 6, 9)
    assert Change.objects.latest("pk").before == [6, -6, 3, -3]
    rows = (f"{turn},{n // 3 + 1},P{n},0\n" for turn in range(2, 9) for n in range(900))
    page = desk.post(url("import", tournament), {"results": upload(HEADER + "".join(rows))})
    assert "vairāk nekā 2000" in page.text
    assert Entrant.objects.count() == 7


def send(desk, tournament, content):
    return desk.post(url("import", tournament), {"results": upload(content)}, follow=True).text


def test_an_import_asks_about_a_name_that_the_list_spells_otherwise(desk):
    tournament = held(desk, ["Anna", "Jānis", "Līga"])
    page = send(desk, tournament, HEADER + "1,1,Anna,2\n1,1,Janis,-1\n1,1,Līga,-1")
    assert "3. rinda: vai Janis" in page
    assert Entrant.objects.count() == 3
    send(desk, tournament, HEADER + "1,1,Anna,2\n1,1,Janis,-1\n1,1,Jānis,-1")
    assert Entrant.objects.count() == 4


def test_a_round_can_be_imported_table_by_table_but_seats_nobody_twice(desk):
    tournament = held(desk)
    send(desk, tournament, CLEAN.partition("1,2,")[0])
    twice = HEADER + "1,2,Anna,0\n1,2,Žanis,0\n1,2,Ēriks,0"
    assert "Anna 1. kārtā sēdēja pie 1. galda" in send(desk, tournament, twice)
    send(desk, tournament, CLEAN)
    assert list(stored_standings(tournament)) == [line["player"] for line in EXPECTED["standings"]]


def test_only_an_imported_round_can_be_removed(desk):
    tournament = held(desk)
    send(desk, tournament, CLEAN)
    second = HEADER + "2,1,Anna,2\n2,1,Jānis,-1\n2,1,Līga,-1"
    assert "nevar importēt bez 21. kārtas" in send(
        desk, tournament, second.replace("2,1,", "22,1,")
    )
    assert 'id="remove-round"' in send(desk, tournament, second)
    for _double_click in range(2):
        desk_step(desk, tournament, "remove", seen=2)
    desk_step(desk, tournament, "start")
    assert seated_names(tournament, 2) == EXPECTED["next_round"]
    finish_round(desk, tournament)
    assert 'id="remove-round"' not in desk_step(desk, tournament, "remove").text
    assert "2. kārtā nav 9. galda" in send(desk, tournament, second.replace("2,1,", "2,9,"))
    assert fresh(tournament).round == 2


def test_someone_whom_the_file_disqualifies_has_no_place(desk):
    noted = CLEAN.replace("points", "points,note").replace(",6", ",6,Disqualified")
    send(desk, tournament := held(desk), noted)
    assert "Anna" not in stored_standings(tournament)


def test_totals_typed_for_the_wrong_table_give_way_to_its_sheet_again(desk, tournament, client):
    table = tournament.tables.first()
    tap(client, table.sheet, "passed")
    finish_round(desk, tournament)
    assert 'id="use-sheet"' in desk.get(url("totals", tournament, 1, 1)).text
    desk.post(url("totals", tournament, 1, 1), {"use_sheet": ""})
    assert (fresh(table).finished, fresh(tournament).stage) == (False, "playing")
    tap(client, table.sheet, "lielais lost plain", 2)
    assert (fresh(table).finished, fresh(table).points) == (True, [3, 3, -9, 3])
    assert [change.after for change in table.changes.all()] == [[9, 2, -3, -8], [], [3, 3, -9, 3]]


def test_a_past_rounds_totals_do_not_give_way_to_an_empty_sheet(desk, tournament):
    finish_round(desk, tournament)
    desk_step(desk, tournament, "finish")
    assert 'id="use-sheet"' not in desk.get(url("totals", tournament, 1, 1)).text
    desk.post(url("totals", tournament, 1, 1), {"use_sheet": ""})
    assert tournament.tables.first().points == [9, 2, -3, -8]


def test_the_names_are_in_the_organisers_data_and_go_with_the_account(organiser, tournament):
    assert set(collect(organiser)["tournaments_held"][0]["names"]) == set(NAMES[:7])
    delete_account(organiser.pk)
    assert not any(model.objects.exists() for model in (Tournament, Entrant, Sheet))
