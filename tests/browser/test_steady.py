"""A control in use keeps its place on the screen when the page above it grows by itself."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_review import thrown_in
from tests.support.audits import DESKTOP, PHONE
from tests.support.pages import COMPILING
from tests.support.servers import eventually

# However slow the server, the control counts as in use until the test moves this clock.
STOP_THE_CLOCK = "window.ms = 1; performance.now = () => ms"
AS_SAFARI = "document.documentElement.style.overflowAnchor = 'none'"
TWO_FRAMES = """() => {
  ms += 1000;
  siteSocket.receive('<section id="waiting"><p>One</p><p>Two</p></section>');
  siteSocket.receive('<section id="waiting" data-swap="append"><p>Three</p></section>');
}"""


def top_of(control):
    return pytest.approx(control.bounding_box()["y"], abs=3)


@pytest.fixture
def stepping(users, new_page):
    """Opens a review whose moments have yet to come, and steps one card on."""

    def stepping(screen, scrolled):
        page, held = new_page(None, *screen), []
        page.add_init_script(STOP_THE_CLOCK)
        page.route("**/lessons/*/", lambda route: held.append(route), times=1)
        page.goto(thrown_in(users, after_cards=3))
        eventually(lambda: page.wait_for_timeout(20) or held)
        page.evaluate("(y) => scrollTo(0, y)", scrolled)
        onward = page.locator("[data-go=on]")
        onward.click()
        return page, onward, held[0]

    return stepping


@pytest.mark.parametrize("as_safari", [False, True], ids=["as Chrome", "as Safari"])
@pytest.mark.parametrize(("screen", "scrolled"), [(PHONE, 130), (PHONE, 300), (DESKTOP, 36)])
def test_the_moments_arrive_above_a_reviews_buttons(stepping, screen, scrolled, as_safari):
    page, onward, moments = stepping(screen, scrolled)
    if as_safari:
        page.evaluate(AS_SAFARI)
    place, room = top_of(onward), page.locator("#lessons").bounding_box()["height"]
    moments.continue_()
    expect(page.locator(".moments")).to_be_visible(timeout=COMPILING)
    assert page.locator("#lessons").bounding_box()["height"] > room + 100
    assert onward.bounding_box()["y"] == place


def test_the_moments_fail_to_arrive(stepping):
    page, onward, moments = stepping(PHONE, 130)
    place = top_of(onward)
    moments.abort()
    expect(page.locator("#lessons [data-retry]")).to_be_visible()
    assert onward.bounding_box()["y"] == place


@pytest.fixture
def lobby(users, new_page):
    page = new_page(users[0], *PHONE)
    page.add_init_script(STOP_THE_CLOCK)
    # The test gives the only frames.
    page.route_web_socket("**/ws/**", lambda socket: None)
    page.goto("/lobby/")
    page.evaluate(AS_SAFARI)
    return page


def test_two_frames_come_together_while_someone_types_slowly(lobby):
    field = lobby.locator("#chat-text")
    field.click()
    lobby.evaluate("ms += 60000")
    lobby.keyboard.type("Sveiki")
    place = top_of(field)
    lobby.evaluate(TWO_FRAMES)
    expect(lobby.locator("#waiting p")).to_have_count(3)
    assert field.bounding_box()["y"] == place


@pytest.mark.parametrize("use", ["a swipe", "a closed dialog", "a tap long ago"])
def test_news_at_the_top_is_shown_to_someone_who_uses_nothing(lobby, use):
    control = lobby.locator("#new-game")
    if use == "a swipe":
        control.dispatch_event("pointerdown")
        control.dispatch_event("pointercancel")
    elif use == "a closed dialog":
        control.click()
        lobby.locator("dialog[open]").evaluate(
            "(one) => new Promise((done) => { one.addEventListener('close', done); one.close(); })"
        )
    else:
        control.click()
        lobby.evaluate("ms += 11000")
    lobby.evaluate(TWO_FRAMES)
    expect(lobby.locator("#waiting p")).to_have_count(3)
    assert lobby.evaluate("scrollY") == 0
