"""Lost connections, missed moves and a killed server, with a browser attached."""

import time

import pytest
from playwright.sync_api import expect

from games import tables
from games.flow.options import Pace
from games.flow.timing import Timing
from games.models import Incident, LoggedMove
from tests.support.pages import button, make_move, open_table
from tests.support.servers import eventually
from tests.support.sockets import play_through
from tests.support.tables import moves_of, pinned_deal, play, seated, set_deadline

DEAL = pinned_deal("lielais ends with 30")
MOVES = moves_of(DEAL)


def pause_on_tricks(page):
    """As the site's pages do. The tests' server has the pause at nothing."""
    game = page.locator(".game")
    expect(game).to_have_attribute("data-trick-ms", "0")
    game.evaluate("(game, ms) => game.dataset.trickMs = ms", Timing().trick * 1000)


@pytest.mark.parametrize(("made", "cards"), [(3, 9), (5, 8)], ids=["mid-burial", "mid-trick"])
def test_a_killed_server_goes_on_from_the_last_move(users, server, new_page, watch, made, cards):
    table = seated(users, DEAL)
    page = open_table(new_page(users[2]), table)
    play_through([watch(table, user) for user in users], MOVES[:made])
    expect(page.locator("#hand button:enabled").first).to_be_visible()

    server.kill()
    expect(page.locator("#socket-down")).to_be_visible()
    # The server stays down for an hour, as far as the table can tell.
    set_deadline(table, time.time() - 3600)
    server.start()

    expect(page.locator("#socket-down")).to_be_hidden()
    expect(page.locator("#hand button")).to_have_count(cards)
    assert eventually(lambda: tables.load(table.pk).due_at > time.time() + 60)
    make_move(page, MOVES[made][1])
    assert list(LoggedMove.objects.values_list("move", flat=True)) == [
        str(move) for _, move in MOVES[: made + 1]
    ]
    assert not Incident.objects.exists()


def test_no_socket_is_tried_while_the_server_does_not_answer(users, server, new_page):
    """Each failed one would add to Firefox's own pause before the next."""
    page, sockets, probes = open_table(new_page(users[0]), seated(users, DEAL)), [], []
    page.on("websocket", lambda socket: sockets.append(socket))
    page.on("requestfailed", lambda request: probes.append(request.url))
    server.kill()
    eventually(lambda: page.wait_for_timeout(50) or len(probes) >= 3)
    server.start()
    expect(page.locator("body")).to_have_attribute("data-socket", "open")
    assert len(sockets) == 2


def test_a_page_catches_up_when_the_network_comes_back(users, new_page):
    table = seated(users, DEAL)
    page = open_table(new_page(users[2]), table)
    page.context.set_offline(True)
    expect(page.locator("#socket-down")).to_be_visible()
    play(table, users, MOVES[:1])
    page.context.set_offline(False)
    expect(page.locator("#socket-down")).to_be_hidden()
    expect(button(page, "Ņemt")).to_be_visible()


def test_clicks_made_while_offline_act_once(users, new_page):
    table = seated(users, DEAL)
    page = open_table(new_page(users[1]), table)
    page.context.set_offline(True)
    expect(page.locator("#socket-down")).to_be_visible()
    for _ in range(2):
        button(page, "Garām").click()
        page.wait_for_timeout(700)
    page.context.set_offline(False)
    expect(page.locator("#status")).to_have_text("Izvēlas: Ольга")
    assert LoggedMove.objects.count() == 1


def test_a_socket_that_died_silently_is_replaced_when_the_tab_wakes(users, new_page):
    table, page, opened = seated(users, DEAL), new_page(users[2]), []

    def first_one_is_dead(route):
        opened.append(route)
        if len(opened) > 1:
            route.connect_to_server()

    page.route_web_socket("**/ws/table/**", first_one_is_dead)
    open_table(page, table)
    play(table, users, MOVES[:1])
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(button(page, "Ņemt")).to_be_visible()
    assert len(opened) == 2


def test_one_click_takes_the_seat_back_from_the_stand_in(users, new_page):
    table = seated(users, DEAL)
    play(table, users, MOVES[:2])
    page = open_table(new_page(users[2]), table)
    set_deadline(table, time.time())
    eventually(lambda: len(tables.load(table.pk).deal.buried) == 2)
    play(table, users, MOVES[4:5])
    set_deadline(table, time.time())
    button(page, "Esmu atpakaļ").click()
    expect(page.locator("#chat-log")).to_contain_text("Ольга ir atpakaļ")
    assert Incident.objects.count() == 2
    assert not tables.load(table.pk).occupant(2).away


def test_a_fast_tables_clock_runs_by_itself(users, new_page):
    page = open_table(new_page(users[0]), seated(users, DEAL, pace=Pace.FAST))
    expect(page.locator("#chat-log")).to_contain_text("Ольга nokavē gājienu")


def test_a_wanderer_finds_the_way_back(users, new_page):
    seated(users, DEAL)
    page = new_page(users[1])
    page.goto("/rules/")
    page.get_by_role("link", name="Atpakaļ pie galda").click()
    expect(button(page, "Ņemt")).to_be_visible()


def test_logging_out_in_one_tab_ends_the_other(users, new_page):
    page = open_table(new_page(users[0]), seated(users, DEAL))
    other = page.context.new_page()
    other.goto("/accounts/logout/")
    other.locator("main form button").click()
    expect(page.locator("main").get_by_role("link", name="Ieiet")).to_be_visible()
    expect(page.locator("#hand")).to_have_count(0)


def test_a_finished_trick_stays_even_when_its_winner_leads_at_once(users, new_page, watch):
    table = seated(users, DEAL)
    play(table, users, MOVES[:6])
    page, anna = open_table(new_page(users[1]), table), watch(table, users[0])
    pause_on_tricks(page)
    page.evaluate("""() => {
      window.seen = [];
      document.addEventListener("socket:after", () => seen.push(
        [document.querySelectorAll(".slot [data-card]").length, performance.now()]));
    }""")
    play_through([anna], MOVES[6:8])
    expect(page.locator('.slot [data-card="7D"]')).to_be_visible()
    shown_at = dict(page.evaluate("seen"))
    assert shown_at[1] - shown_at[3] > 1200
    button(page, "Pēd. stiķis").click()
    expect(page.locator("#last-trick")).to_contain_text("Stiķi ņem Anna")


def test_a_move_swallowed_by_a_dead_socket_is_sent_again(users, new_page):
    table, page, opened = seated(users, DEAL), new_page(users[1]), []

    def first_one_swallows(route):
        route.connect_to_server()
        if not opened:
            route.on_message(lambda message: None)
        opened.append(route)

    page.route_web_socket("**/ws/table/**", first_one_swallows)
    button(open_table(page, table), "Garām").click()
    opened[0].close(code=1011)
    expect(page.locator("#status")).to_have_text("Izvēlas: Ольга")
    assert LoggedMove.objects.count() == 1


def test_a_backlog_of_tricks_is_not_replayed(users, new_page, watch):
    table = seated(users, DEAL)
    play(table, users, MOVES[:4])
    page = open_table(new_page(users[0]), table)
    expect(page.locator("#chat-log")).to_contain_text("ņem galdu")
    pause_on_tricks(page)
    # With the page's clock stopped, no pause on a trick can ever end.
    page.clock.install()
    page.clock.pause_at(time.time() + 5)
    sockets = [watch(table, user) for user in users]
    play_through(sockets, MOVES[4:25])
    expect(page.locator("#hand button").nth(3)).to_have_count(0)
