from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.own_data import collect, delete_account
from ratings.models import Rating
from tests.support.tables import logged_in, make_user
from tests.tournaments.steps import (
    NAMES,
    desk_step,
    fresh,
    held,
    reseat,
    seated_names,
    send,
    shown_at,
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
    send(desk, tournament, "Žanis\r\nJĀNIS", "admit")
    desk.post(url("entrant", tournament, leaver.pk), {"status": "withdrawn"})
    finish_round(desk, tournament)
    desk_step(desk, tournament, "start")
    seated = {name for table in seated_names(tournament, 2) for name in table}
    assert seated == {*NAMES[1:7], "Žanis"}
    assert "Anna" in stored_standings(tournament)


def test_a_seating_is_taken_back_only_before_play(desk, tournament, client):
    old = Sheet.objects.first()
    desk_step(desk, tournament, "take_back")
    page = client.get(old.get_absolute_url())
    assert (page.status_code, "jauno kartīti" in page.text) == (404, True)
    desk_step(desk, tournament, "start")
    tap(client, Sheet.objects.first(), "passed")
    assert "jau ir sākusies" in desk_step(desk, tournament, "take_back").text


@pytest.mark.parametrize(
    ("points", "message"),
    [
        ((9, 2, -3, -7), "bet tā ir +1"),
        ((9, "", -1, -8), "katram vajag punktus"),
        (("y", 0, 0, 0), "skaitli"),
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
    for name, *args in [
        *[("desk",), ("cards",), ("score_sheets",), ("settings",), ("admit",), ("import",)],
        *[("grid", 1), ("totals", 1, 1), ("entrant", entrant.pk)],
    ]:
        assert stranger.get(url(name, tournament, *args)).status_code == 404
        assert client.get(url(name, tournament, *args)).status_code == 302
    for name, *args in [
        ("admit",),
        ("import",),
        ("delete",),
        ("step", 1),
        ("enter",),
        ("helpers",),
        ("seat", 1, entrant.pk),
    ]:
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
    assert message in send(desk, tournament, content).text
    assert (Entrant.objects.count(), Change.objects.count()) == (7, 0)


def test_an_import_corrects_a_seated_round_and_has_a_limit(desk):
    tournament = held(desk)
    for content in (CLEAN, CLEAN.replace("Anna,6", "Anna,9").replace("Jānis,-6", "Jānis,-9")):
        desk.post(url("import", tournament), {"results": upload(content)})
    assert stored_standings(tournament)["Anna"] == (1, 6, 9)
    assert Change.objects.latest("pk").before == [6, -6, 3, -3]
    rows = (f"{turn},{n // 3 + 1},P{n},0\n" for turn in range(2, 9) for n in range(900))
    page = desk.post(url("import", tournament), {"results": upload(HEADER + "".join(rows))})
    assert "ne vairāk kā 2000" in page.text
    assert Entrant.objects.count() == 7


def test_a_round_can_be_imported_table_by_table_but_seats_nobody_twice(desk):
    tournament = held(desk)
    send(desk, tournament, CLEAN.partition("1,2,")[0])
    twice = HEADER + "1,2,Anna,0\n1,2,Žanis,0\n1,2,Ēriks,0"
    assert "Anna 1. kārtā sēdēja pie 1. galda" in send(desk, tournament, twice).text
    send(desk, tournament, CLEAN)
    assert list(stored_standings(tournament)) == [line["player"] for line in EXPECTED["standings"]]


def test_only_an_imported_round_can_be_removed(desk):
    tournament = held(desk)
    send(desk, tournament, CLEAN)
    second = HEADER + "2,1,Anna,2\n2,1,Jānis,-1\n2,1,Līga,-1"
    assert (
        "nevar importēt bez 21. kārtas"
        in send(desk, tournament, second.replace("2,1,", "22,1,")).text
    )
    assert 'id="remove-round"' in send(desk, tournament, second).text
    for _double_click in range(2):
        desk_step(desk, tournament, "remove", seen=2)
    desk_step(desk, tournament, "start")
    assert seated_names(tournament, 2) == EXPECTED["next_round"]
    finish_round(desk, tournament)
    assert 'id="remove-round"' not in desk_step(desk, tournament, "remove").text
    assert "2. kārtā nav 9. galda" in send(desk, tournament, second.replace("2,1,", "2,9,")).text
    assert fresh(tournament).round == 2


def test_someone_whom_the_file_disqualifies_has_no_place(desk):
    noted = CLEAN.replace("points", "points,note").replace(",6", ",6,Disqualified")
    send(desk, tournament := held(desk), noted)
    assert "Anna" not in stored_standings(tournament)


def test_totals_typed_for_the_wrong_table_give_way_to_its_sheet_again(desk, tournament, client):
    table = tournament.tables.first()
    tap(client, table.sheet, "passed")
    finish_round(desk, tournament)
    assert 'name="use_sheet"' in desk.get(url("grid", tournament, 1)).text
    type_totals(desk, table, use_sheet="yes")
    assert (fresh(table).finished, fresh(tournament).stage) == (False, "playing")
    tap(client, table.sheet, "lielais lost plain", 2)
    assert (fresh(table).finished, fresh(table).points) == (True, [3, 3, -9, 3])
    assert [change.after for change in table.changes.all()] == [[9, 2, -3, -8], [], [3, 3, -9, 3]]


def test_a_past_rounds_totals_do_not_give_way_to_an_empty_sheet(desk, tournament):
    finish_round(desk, tournament)
    desk_step(desk, tournament, "finish")
    assert 'name="use_sheet"' not in desk.get(url("grid", tournament, 1)).text
    type_totals(desk, tournament.tables.first(), use_sheet="yes")
    assert tournament.tables.first().points == [9, 2, -3, -8]


def test_the_names_are_in_the_organisers_data_and_go_with_the_account(organiser, tournament):
    assert set(collect(organiser)["tournaments_held"][0]["names"]) == set(NAMES[:7])
    delete_account(organiser.pk)
    assert not any(model.objects.exists() for model in (Tournament, Entrant, Sheet))


def test_a_no_show_gets_nothing_and_the_others_are_placed_as_three(desk, tournament):
    table, names = tournament.tables.first(), seated_names(tournament, 1)[0]
    type_totals(desk, table, "+20", "x", "−8", -12)
    standings = stored_standings(tournament)
    assert [standings[name][1] for name in names] == [6, 0, 4, 2]
    finish_round(desk, tournament)
    assert list(stored_standings(tournament))[-1] == names[1]
    desk_step(desk, tournament, "start")
    assert [len(table) for table in seated_names(tournament, 2)] == [3, 3]


def test_a_zero_becomes_a_no_show_afterwards_and_back(desk, tournament):
    table, names = tournament.tables.first(), seated_names(tournament, 1)[0]
    type_totals(desk, table, 20, 0, -8, -12)
    for how, expected in (("no_show", [6, 0, 4, 2]), ("came", [6, 4, 2, 0])):
        reseat(desk, tournament, table.players[1], how)
        assert [stored_standings(tournament)[name][1] for name in names] == expected
    assert not tournament.entrants.exclude(status="playing").exists()


@pytest.mark.parametrize("word", ["absent", "Neieradās"])
def test_an_imported_no_show_counts_at_a_seated_table(desk, tournament, word):
    names = seated_names(tournament, 1)[0]
    rows = zip(names, (20, f"0,{word}", -8, -12), strict=True)
    send(
        desk,
        tournament,
        "round,table,player,points,note\n" + "".join(f"1,1,{n},{p}\n" for n, p in rows),
    )
    assert [stored_standings(tournament)[name][1] for name in names] == [6, 0, 4, 2]


def test_the_sheet_of_a_table_with_a_no_show_is_for_those_who_came(desk, tournament, client):
    table = tournament.tables.first()
    reseat(desk, tournament, table.players[0], "no_show")
    assert len(tap(client, table.sheet, "zole won plain", 0).context["seats"]) == 3
    tap(client, table.sheet, "lielais lost plain", 2)
    assert fresh(table).result.points == [0, 12, -3, -9]
    assert (fresh(table).result.big_points, fresh(table).zoles) == ([0, 6, 4, 2], [0, 1, 0, 0])


def test_someone_who_never_sat_has_no_place_above_a_player(desk, tournament, client):
    finish_round(desk, tournament)
    send(desk, tournament, "Aina", "admit")
    assert list(stored_standings(tournament))[-1] == "Aina"
    last = client.get(url("page", tournament)).context["overview"].standings.rows[-1]
    assert (last.name, last.place) == ("Aina", "–")


@pytest.mark.parametrize("since", ["a new draw", "a swap", "no draw"])
def test_totals_typed_beside_other_names_are_not_saved(desk, tournament, since):
    table = tournament.tables.first()
    old_page = shown_at(table)
    if since == "a swap":
        reseat(desk, tournament, table.players[0], "swap", tournament.tables.last().players[0])
    else:
        desk_step(desk, tournament, "take_back")
    if since == "a new draw":
        desk_step(desk, tournament, "start")
    page = type_totals(desk, table, 9, 2, -3, -8, **old_page)
    assert "9, 2, -3, -8 nav saglabāti" in (desk.get(page.url) if since == "no draw" else page).text
    assert not tournament.tables.filter(finished=True).exists()


def test_two_who_type_one_table_lose_nothing(desk, tournament):
    table = tournament.tables.first()
    both_saw = shown_at(table)
    for _lost_answer in range(2):
        assert type_totals(desk, table, 9, 2, -3, -8, **both_saw).status_code == 302
    with_typo = type_totals(desk, table, 1, 1, 1, -4, **both_saw).context["cards"][0]
    assert with_typo.totals_stamp == both_saw["seen"]
    [card] = type_totals(desk, table, 1, 1, 1, -3, **both_saw).context["cards"]
    assert (card.is_rival, [seat.points for seat in card.seats]) == (True, ["1", "1", "1", "-3"])
    assert (fresh(table).points, Change.objects.count()) == ([9, 2, -3, -8], 1)
    type_totals(desk, table, 1, 1, 1, -3, seats=card.seats_stamp, seen=card.totals_stamp)
    assert fresh(table).points == [1, 1, 1, -3]


def test_a_finished_tournament_names_no_winners_while_a_sheet_is_mended(desk, tournament, client):
    sheet = tournament.tables.first().sheet
    tap(client, sheet, "passed")
    tap(client, sheet, "zole won plain", 2)
    finish_round(desk, tournament)
    desk_step(desk, tournament, "finish")
    winners = client.get(url("page", tournament)).context["overview"].podium
    assert 'id="mending"' in desk.get(sheet.get_absolute_url()).text
    tap(desk, sheet, "undo")
    page = client.get(url("page", tournament))
    assert "1. kārtas 1. galda rezultātu pašlaik labo" in page.text
    shown = page.context["overview"]
    assert (shown.podium.winners, shown.report.paragraphs) == ((), ())
    tap(desk, sheet, "zole won plain", 2)
    assert winners.winners
    assert client.get(url("page", tournament)).context["overview"].podium == winners


def test_a_swap_leaves_the_points_with_the_seats_and_acts_once(desk, tournament):
    finish_round(desk, tournament)
    desk_step(desk, tournament, "start")
    one, other = (table.players[0] for table in tournament.tables.filter(round=1))
    first, second = (names[0] for names in seated_names(tournament, 1))
    seen = desk.get(url("entrant", tournament, one), {"round": 1}).context["seen"]
    for _double_click in range(2):
        page = reseat(desk, tournament, one, "swap", other, round_number=1, seen=seen)
    assert "netika izpildīta" in page.text
    assert [stored_standings(tournament)[name][2] for name in (first, second)] == [4, 9]
    assert f"Samainījās vietām: {first}, {second}" in desk.get(url("desk", tournament)).text


def test_a_latecomer_takes_a_seat_in_the_round_in_play(desk, tournament):
    send(desk, tournament, "Aina\nŽanis", "admit")
    aina, zanis = tournament.entrants.filter(table=None).order_by("pk")
    reseat(desk, tournament, aina.pk, "move", 2)
    leaver = tournament.tables.first().players[0]
    reseat(desk, tournament, zanis.pk, "swap", leaver)
    first, second = seated_names(tournament, 1)
    assert (first[0], second[3]) == ("Žanis", "Aina")
    desk.post(url("entrant", tournament, leaver), {"status": "withdrawn"})
    assert desk.get(url("desk", tournament)).status_code == 200
    assert tournament.entrants.count() == 8


def test_a_move_that_clears_results_asks_first_and_the_log_keeps_them(desk, tournament):
    finish_round(desk, tournament)
    mover, name = tournament.tables.first().players[0], seated_names(tournament, 1)[0][0]
    assert "vairs nederēs: 1, 2" in reseat(desk, tournament, mover, "move", 2).text
    assert tournament.tables.filter(finished=True).count() == 2
    page = reseat(desk, tournament, mover, "move", 2, confirmed="yes")
    assert f"{name} <del>+9</del>" in page.text
    assert [len(table.players) for table in tournament.tables.filter(finished=False)] == [3, 4]
    assert fresh(tournament).stage == "playing"


def test_a_table_that_is_left_with_two_is_filled_or_broken_up(desk, client, lot):
    desk_step(desk, tournament := held(desk, NAMES[:11]), "start")
    table = tournament.tables.last()
    reseat(desk, tournament, table.players[0], "no_show")
    for page in (tap(client, table.sheet, "passed"), type_totals(desk, table, "x", 1, -1)):
        assert "vajag trīs spēlētājus" in page.text
    for address in (url("table", tournament, 1, 3), url("score_sheets", tournament)):
        assert desk.get(address).status_code == 200
    for number in (1, 2):
        reseat(desk, tournament, table.players[number], "move", number)
    assert [len(names) for names in seated_names(tournament, 1)] == [5, 5]


def test_the_disqualified_lose_their_place_until_they_are_brought_back(desk, tournament):
    finish_round(desk, tournament)
    before, winner = stored_standings(tournament), tournament.tables.first().players[0]
    desk.post(url("entrant", tournament, winner), {"status": "disqualified"})
    assert list(stored_standings(tournament)) == list(before)[1:]
    desk.post(url("entrant", tournament, winner), {"status": "playing"})
    assert stored_standings(tournament) == before


def test_the_clock_waits_for_the_desk_and_can_be_paused(traveller, desk, tournament, client):
    def status():
        return client.get(url("page", tournament)).context["overview"].status

    traveller.shift(600)
    assert (status().until, status().standing_at) == ("", 30 * 60)
    for step in ("start_clock", "start_clock", "pause_clock", "pause_clock"):
        desk_step(desk, tournament, step)
        traveller.shift(60)
    assert (status().is_paused, status().standing_at) == (True, 28 * 60)
    desk_step(desk, tournament, "start_clock")
    assert fresh(tournament).round_ends_at - timezone.now() == timedelta(minutes=28)


def correct_terms(desk, tournament, **changes):
    form = desk.get(url("settings", tournament)).context["form"]
    shown = {field.name: field.value() for field in form if field.value() is not False}
    hidden = {f"initial-{name}": value for name, value in shown.items()}
    return lambda: desk.post(url("settings", tournament), shown | hidden | changes, follow=True)


def test_terms_are_corrected_until_they_matter(desk, tournament, client):
    late = correct_terms(desk, tournament, rules="G")
    other_helpers = correct_terms(desk, tournament, venue="Ogres kultūras nams")
    correct_terms(desk, tournament, deals=3, name="Kauss", starts_at="2027-03-06T10:00")()
    other_helpers()
    assert "06.03.2027 · Ogres kultūras nams" in client.get(url("page", tournament)).text
    assert (fresh(tournament).name, Sheet.objects.first().deals) == ("Kauss", 3)
    tap(client, Sheet.objects.first(), "passed")
    assert "Spēle ir sākusies" in late().text
    correct_terms(desk, tournament, rounds=5)()
    assert (fresh(tournament).rules, fresh(tournament).rounds) == ("PM", 5)


def test_fives_and_team_mates_apart_are_the_organisers_choice(desk, lot):
    tournament = held(desk, leftover="fives", teams_apart="on")
    rows = (f"P{number};T{number % 5}\n" for number in range(18))
    send(desk, tournament, "Vārds;Komanda\n" + "".join(rows), "admit")
    desk_step(desk, tournament, "start")
    teams = [{int(name[1:]) % 5 for name in names} for names in seated_names(tournament, 1)]
    assert list(map(len, teams)) == [4, 4, 5, 5]
