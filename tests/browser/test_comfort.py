"""The table on a phone, by keyboard, for a screen reader and over a slow network."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from games import tables
from games.models import LoggedMove
from tests.support.pages import CORNER, assert_accessible, button, card, open_table
from tests.support.sockets import play_through
from tests.support.tables import moves_of, pinned_deal, play, seated, with_computers

DEAL = pinned_deal("lielais ends with 30")
MOVES = moves_of(DEAL)
SCREENS = [(320, 568), (390, 844), (568, 320), (844, 390), (1920, 1080)]

# The controls that are off the screen, or have no 24-pixel square that a finger can hit.
OUT_OF_REACH = """() => {
  const hits = (control, x, y) => {
    const found = document.elementFromPoint(x, y);
    return control.contains(found) || found === control.parentElement && found.matches("li");
  };
  const wanted = "#hand button, #prompt button, #toolbar button, #panel-actions .button";
  const problems = [...document.querySelectorAll(wanted)].filter((control) => {
    const box = control.getBoundingClientRect();
    if (!box.width) return false;
    const [x, y] = [box.left + 1, box.top + box.height / 2];
    if (box.right > innerWidth || box.bottom > innerHeight) return true;
    return ![[0, 0], [23, -12], [23, 12]].every(([dx, dy]) => hits(control, x + dx, y + dy));
  }).map((control) => control.id);
  for (const box of document.querySelectorAll("html, body, .table-panel-text")) {
    if (box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1) {
      problems.push(`${box.className || box.tagName} scrolls`);
    }
  }
  return problems;
}"""


def assert_fits_every_screen(page):
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(OUT_OF_REACH) == [], (width, height)
    page.set_viewport_size({"width": 1280, "height": 800})


def test_every_phase_fits_every_screen_and_passes_axe(users, new_page, watch):
    table = seated(users, DEAL)
    page = open_table(new_page(users[2], reduced_motion="reduce"), table)
    sockets = [watch(table, user) for user in users]
    made = 0
    for upto, shown in [
        (1, "#bid-pick"),
        (2, "#bury"),
        (5, "#card-9H:enabled"),
        (28, "#next-deal"),
    ]:
        play_through(sockets, MOVES[made:upto])
        made = upto
        expect(page.locator(shown)).to_be_visible()
        assert_fits_every_screen(page)
        assert_accessible(page)
    for opener, shown in [("open-previous", ".dealt-cards"), ("open-sheet", "#whole-sheet")]:
        page.locator(f"#{opener}").click()
        expect(page.locator(shown)).to_be_visible()
        assert_accessible(page)
        page.keyboard.press("Escape")
    sockets[0].click("leave")
    expect(page.locator("#summary")).to_be_visible()
    assert_accessible(page)
    button(page, "Palikt pie galda").click()
    expect(page.locator("#waiting-room")).to_be_visible()
    assert_fits_every_screen(page)
    assert_accessible(page)
    page.goto("/lobby/")
    button(page, "Jauna spēle").click()
    assert_accessible(page)
    page.keyboard.press("Escape")
    assert_accessible(page)


def test_a_whole_session_by_keyboard_with_each_step_explained(users, new_page):
    deal = pinned_deal("lielais ends with 91")
    table = with_computers(users[0], deal, deal.forehand, coached=True)
    page = open_table(new_page(users[0], reduced_motion="reduce"), table)
    keys, focused, coach = page.keyboard, page.locator(":focus"), page.locator("#coach")
    expect(coach).to_contain_text("Tavi trumpji: 8")
    assert_fits_every_screen(page)
    keys.press("ArrowRight")
    expect(focused).to_have_text("Ņemt")
    keys.press("Enter")
    expect(coach).to_contain_text("divas noroc")
    for left in (9, 8):
        keys.press("ArrowLeft")
        keys.press("Enter")
        keys.press("Enter")
        expect(page.locator("#hand button")).to_have_count(left)
    expect(focused).to_have_accessible_name("kreiča dāma")
    for left in range(8, 0, -1):
        expect(page.locator("#hand button")).to_have_count(left)
        expect(focused).to_have_attribute("data-move", re.compile("play"))
        keys.press("Enter")
    expect(page.locator("#spoken")).to_contain_text("Stiķi ņem")
    expect(coach).to_contain_text("Tā bija visa partija")
    expect(focused).to_have_text("Nākamā partija")
    while focused.get_attribute("id") != "leave":
        keys.press("Tab")
    keys.press("Enter")
    expect(focused).to_have_text("Uz spēļu zāli")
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
