"""Three people find each other, on phones."""

import pytest
from playwright.sync_api import expect

from games import tables
from games.flow.state import Stage
from tests.support.audits import assert_accessible
from tests.support.pages import make_move
from tests.support.servers import eventually
from tests.support.tables import seated

SILENT_RINGS = """() => {
    window.rings = 0;
    OscillatorNode.prototype.start = () => rings++;
    OscillatorNode.prototype.stop = () => {};
}"""


@pytest.fixture(scope="module")
def server_options():
    return {"timing": {"start": 90, "last_card": 0.01}}


def quick_game(page):
    page.goto("/lobby/")
    page.locator("#quick-game").click()
    expect(page.locator("body")).to_have_attribute("data-socket", "open")
    return page


def touch(page):
    """However slow the machine, its player then counts as present, and it answers a roll call."""
    page.keyboard.press("Shift")


def finish_the_deal(table, pages, watcher):
    """Whoever is a person takes the talon and gives up, which is quick."""
    while (state := tables.load(table.pk)).stage is Stage.DEAL:
        touch(watcher)
        page = pages.get(state.occupant(state.turn).user_id)
        if page and not state.is_last_trick:
            moves = state.deal.legal_moves()
            by_name = {str(move): move for move in moves}
            make_move(page, by_name.get("bid pick") or by_name.get("concede") or moves[0])
        eventually(lambda state=state: tables.load(table.pk).seq != state.seq)


def test_three_who_come_one_by_one_end_in_a_rated_session(users, new_page):
    first = quick_game(new_page(users[0], 390, 844))
    expect(first.locator("#hand [data-card]")).to_have_count(8)
    table = tables.table_of(users[0].pk)

    second = quick_game(new_page(users[1], 390, 844))
    expect(second.locator("#company")).to_contain_text("tu sēdīsies datora vietā")
    expect(first).to_have_title("● Spēlētāji tevi gaida! · Zole")
    assert_accessible(first, "called")
    assert_accessible(second, "queued")
    touch(second)
    first.locator("#start-now").click()
    expect(second.locator("#hand [data-card]")).to_have_count(8)

    third = quick_game(new_page(users[2], 390, 844))
    expect(second.locator("#company")).to_contain_text("pievienosies Ольга")
    expect(third.locator("#hand [data-card]")).to_have_count(0)
    finish_the_deal(table, {users[0].pk: first, users[1].pk: second}, third)
    for page in (first, second):
        page.locator("#stay").click()
    for page in (first, second, third):
        expect(page.locator("#hand [data-card]")).to_have_count(8)
        expect(page.locator("#rated")).to_have_text("Reitinga spēle.")


def test_someone_who_has_looked_away_is_rung_and_not_dealt_in_at_once(users, new_page):
    page = new_page(users[0], 390, 844)
    page.clock.install()
    page.goto("/lobby/")
    page.locator("#new-game").click()
    page.locator("#create").click()
    expect(page.locator("body")).to_have_attribute("data-socket", "open")
    page.evaluate(SILENT_RINGS)
    page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 60)
    for user in users[1:]:
        quick_game(new_page(user))
    expect(page.locator("#answer-call")).to_be_visible()
    assert page.evaluate("rings") > 0
    eventually(lambda: [p.name for p in tables.state_at_own_table(users[0].pk).awaited] == ["Anna"])
    page.locator("#answer-call").click()
    expect(page.locator("#hand [data-card]")).to_have_count(8)


def test_a_double_tap_on_a_slow_line_seats_one_guest(users, new_page):
    table, page = seated(users[:1], private=True, rated=False), new_page(None, 390, 844)
    page.goto(table.get_absolute_url())
    page.evaluate("""() => {
        window.sent = 0;
        addEventListener("submit", (event) => {
            sent += !event.defaultPrevented;
            event.preventDefault();
        });
    }""")
    page.locator("[name=name]").fill("Pēteris")
    page.locator("#join-as-guest").dblclick()
    assert page.evaluate("sent") == 1


def test_any_touch_wakes_the_sound_that_a_phone_has_put_to_sleep(users, new_page):
    page = new_page(users[0], 390, 844)
    page.goto("/lobby/")
    page.locator("h1").click()
    page.evaluate("() => { window.woken = 0; AudioContext.prototype.resume = () => woken++; }")
    page.locator("h1").click()
    assert page.evaluate("woken") > 0
