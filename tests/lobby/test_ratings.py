import re
import time

from games import tables
from tests.ratings.steps import set_ratings
from tests.support.tables import (
    click,
    logged_in,
    make_user,
    moves_of,
    pinned_deal,
    play,
    run_out,
    seated,
)

GAP = "reitingu starpība ir lielāka par 500"


def quick_game(user):
    logged_in(user).post("/lobby/quick/")
    return tables.table_of(user.pk)


def test_each_viewer_reads_whether_the_table_would_be_rated_with_them(users):
    set_ratings(users, 1800, 1300, 1299)
    seated(users[:1])
    assert GAP not in logged_in(users[1]).get("/lobby/").text
    assert GAP in logged_in(users[2]).get("/lobby/").text


def test_a_quick_game_prefers_close_ratings_to_a_fuller_table(users):
    set_ratings(users, 1900, 1900, 1550)
    seated(users[:2])
    close = seated(users[2:])
    assert quick_game(make_user("Marta")) == close


def test_a_quick_game_opens_a_table_rather_than_spoil_a_rated_one(users):
    set_ratings(users, 1800, 1700, 1299)
    assert seated(users[:2]) != quick_game(users[2])
    assert tables.table_of(users[2].pk)


def test_a_quitter_finds_the_summary_in_the_lobby_and_on_the_sessions_page(users, time_machine):
    deal = pinned_deal("lielais ends with 30")
    *moves, (last_seat, _) = moves_of(deal)
    table, client = seated(users, deal), logged_in(users[last_seat])
    play(table, users, moves)
    assert "last-session" not in client.get("/lobby/").text
    click(table, users[last_seat], "quit")
    assert "Tava pēdējā partija vēl tiek izspēlēta" in client.get("/lobby/").text
    time_machine.move_to(time.time())
    state = run_out(table, time_machine)
    for url in ("/lobby/", "/session/last/", f"/session/{state.session_id}/"):
        page = client.get(url).text
        assert "Tu aizgāji partijas vidū" in page
        assert re.search(r"<b>1\d{3},\d</b> \(<span", page)
        assert "every 2s" not in page
