"""The table on a phone, by keyboard, for a screen reader and over a slow network."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from games import tables
from games.models import LoggedMove
from tests.support.audits import assert_fits
from tests.support.pages import CORNER, button, card, open_table
from tests.support.sockets import play_through
from tests.support.tables import moves_of, pinned_deal, play, seated, with_computers

DEAL = pinned_deal("lielais ends with 30")
MOVES = moves_of(DEAL)


def test_a_whole_session_by_keyboard_with_each_step_explained(users, new_page):
    deal = pinned_deal("lielais ends with 91")
    table = with_computers(users[0], deal, deal.forehand, coached=True)
    page = open_table(new_page(users[0], reduced_motion="reduce"), table)
    keys, focused, coach = page.keyboard, page.locator(":focus"), page.locator("#coach")
    expect(coach).to_contain_text("tev to ir 8")
    assert_fits(page)
    keys.press("ArrowRight")
    expect(focused).to_have_text("Ņemt")
    keys.press("Enter")
    expect(coach).to_contain_text("divas noroc")
    for key in ("ArrowLeft", "Enter", "ArrowLeft", "Enter", "ArrowRight", "ArrowRight"):
        keys.press(key)
    expect(focused).to_have_text("Norakt")
    keys.press("Enter")
    expect(page.locator("#hand button")).to_have_count(8)
    expect(focused).to_have_accessible_name("kreiča dāma")
    for left in range(8, 0, -1):
        expect(page.locator("#hand button")).to_have_count(left)
        expect(focused).to_have_attribute("data-move", re.compile("play"))
        keys.press("Enter")
    expect(page.locator("#spoken")).to_contain_text("Stiķi ņem")
    expect(coach).to_contain_text("Lielajam vajadzēja 61 aci")
    expect(focused).to_have_text("Nākamā partija")
    while focused.get_attribute("id") != "leave":
        keys.press("Tab")
    keys.press("Enter")
    expect(focused).to_have_text("Spēlēt vēl")
    expect(coach).to_be_hidden()


def test_a_tapped_card_is_on_the_field_before_the_server_answers(users, new_page):
    table, page, delayed = seated(users, DEAL), new_page(users[1]), []
    play(table, users, MOVES[:4])

    def hold_moves(route):
        server = route.connect_to_server()
        route.on_message(lambda message: delayed.append((server, message)))

    page.route_web_socket("**/ws/table/**", hold_moves)
    open_table(page, table)
    expect(page).to_have_title(re.compile("Tavs gājiens"))
    card(page, "AH").click(position=CORNER)
    expect(page.locator("#slot-bottom .card")).to_be_visible()
    assert LoggedMove.objects.count() == 4
    for server, message in delayed:
        server.send(message)
    expect(page.locator("#slot-bottom .card")).to_have_attribute("data-card", "AH")
    expect(page).not_to_have_title(re.compile("Tavs gājiens"))


def test_a_forced_card_plays_itself_only_when_asked_and_that_is_remembered(users, new_page):
    table = seated(users, DEAL)
    play(table, users, MOVES[:5])
    page = new_page(users[2])
    page.clock.install()
    open_table(page, table).clock.run_for(2500)
    expect(card(page, "9H")).to_be_visible()
    assert LoggedMove.objects.count() == 5
    button(page, "Iestatījumi").click()
    page.get_by_label("Vienīgo atļauto kārti likt automātiski").check()
    page.reload()
    expect(card(page, "9H")).to_have_count(0)
    assert tables.load(table.pk).deal.plays == ("AH", "9H")


def test_a_first_visit_to_the_table_is_light_and_stays_at_home(users, server, new_page):
    page, requests = new_page(users[0]), []
    page.on("requestfinished", lambda request: requests.append(request))
    open_table(page, seated(users, DEAL)).wait_for_load_state("networkidle")
    assert {urlsplit(request.url).netloc for request in requests} == {urlsplit(server.url).netloc}
    size = sum(request.sizes()["responseBodySize"] for request in requests)
    print(f"A first visit loads {size} bytes in {len(requests)} requests")
    assert 30_000 < size < 150_000


def test_a_screen_reader_on_a_phone_hears_what_the_table_shows(users, new_page, watch):
    table = seated(users, DEAL)
    sockets = [watch(table, user) for user in users]
    page = open_table(new_page(users[2], 390, 844), table)
    expect(page.locator("#chat-log p")).to_have_count(3)
    play_through(sockets, MOVES[:5])
    sockets[0].say("Veiksmi!")
    expect(page.locator("#spoken p")).to_have_text(
        [
            "Jānis: Garām",
            re.compile(r"^Tavas kārtis: kreiča dāma, [^;]+; kārava desmitnieks, [^;]+$"),
            re.compile("^Noroc divas kārtis"),
            "Ольга ņem galdu.",
            re.compile("^Noroc vēl vienu"),
            "Jānis: erca dūzis.",
            "Anna Veiksmi!",
        ]
    )


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_cards_fly_and_tricks_slide_unless_motion_is_unwanted(users, new_page, watch, motion):
    table = seated(users, DEAL)
    play(table, users, MOVES[:6])
    page = open_table(new_page(users[1], reduced_motion=motion), table)
    expect(page.locator("#chat-log")).to_contain_text("ņem galdu")
    page.evaluate("""() => document.addEventListener("table:card", () => {
      const onCards = document.getAnimations().filter((one) => one.effect.target.closest(".slot"));
      window.moving = [...new Set(onCards.map((one) => one.animationName ?? "flight"))].sort();
    })""")
    play_through([watch(table, users[0])], MOVES[6:7])
    expect(page.locator("[data-winner]")).to_be_visible()
    assert page.evaluate("moving") == ([] if motion == "reduce" else ["collect", "flight"])


def test_cards_that_came_while_offline_are_spoken_in_their_order(users, new_page):
    table = seated(users, DEAL)
    play(table, users, MOVES[:4])
    page = open_table(new_page(users[0]), table)
    page.context.set_offline(True)
    expect(page.locator("#socket-down")).to_be_visible()
    play(table, users, MOVES[4:7])
    page.context.set_offline(False)
    expect(page.locator("#spoken p")).to_contain_text(["Jānis:", "Ольга:", "Anna:", "Stiķi ņem"])
    expect(page.locator("#spoken p")).to_have_count(4)


def test_the_opponents_cards_show_their_backs(users, new_page):
    backs = open_table(new_page(users[0]), seated(users, DEAL)).locator("#backs-left .card")
    expect(backs).to_have_count(8)
    middle = backs.last.evaluate("""async (card) => {
      const picture = new Image(100, 140);
      picture.src = getComputedStyle(card).backgroundImage.split('"')[1];
      await picture.decode();
      const canvas = new OffscreenCanvas(100, 140).getContext("2d");
      canvas.drawImage(picture, 0, 0, 100, 140);
      return [...canvas.getImageData(50, 70, 1, 1).data];
    }""")
    assert middle == [0xE3, 0xA6, 0x3B, 255]
