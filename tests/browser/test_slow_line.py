"""A page that is sent elsewhere sets off once, since a second start aborts the first."""

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from realtime.consumers import CLOSE_FOR_GOOD, CLOSE_RELOAD
from realtime.regions import Redirect
from tests.support.pages import open_table
from tests.support.servers import eventually
from tests.support.tables import seated
from tests.tournaments.steps import NAMES, announced, games_in_play, members
from tournaments.models import Tournament

KEEP_THE_SOCKET = """
    window.WebSocket = class extends WebSocket {
        constructor(url) { super(url); window.socket = this; }
    };
    window.hear = (data) => socket.dispatchEvent(new MessageEvent("message", { data }));
    window.hangUp = (code) => socket.dispatchEvent(new CloseEvent("close", { code }));
"""
LOG_EACH_FRAME = """document.addEventListener("socket:after", () => {
    console.log(document.body.innerText.replace(/\\s+/g, " "));
})"""
# Longer than a page waits before it reloads.
SETTLE_MS = 1200


@pytest.fixture(scope="module")
def server_options():
    return {"TOURNAMENT_TIMING": {"recovery": 0}}


def hold_pages(page):
    """The requests for new pages, which get no answer until the test gives one."""
    held = []

    def hold(route):
        return held.append(route) if route.request.is_navigation_request() else route.fallback()

    page.route("**/*", hold)
    return held


def test_a_busy_lobby_does_not_keep_an_entrant_from_the_table(new_page):
    *entrants, other = members(4)
    tournament, pages = announced(entrants), [new_page(user) for user in entrants]
    for page in pages:
        page.goto("/lobby/")
    eventually(lambda: all(user.presences.exists() for user in entrants))
    slow, frames = pages[0], []
    slow.on("console", lambda message: frames.append(message.text))
    slow.evaluate(LOG_EACH_FRAME)
    held = hold_pages(slow)

    Tournament.objects.update(starts_at=timezone.now(), due_at=timezone.now())
    eventually(lambda: slow.wait_for_timeout(20) or held)
    frames.clear()
    seated([other])
    eventually(lambda: slow.wait_for_timeout(20) or f"{other.username} -" in "".join(frames))
    slow.wait_for_timeout(SETTLE_MS)

    assert len(held) == 1
    held[0].fallback()
    [game] = games_in_play(tournament)
    slow.wait_for_url(f"**{game.get_absolute_url()}")


@pytest.mark.parametrize(
    "meanwhile",
    ["hear(call)", f"hangUp({CLOSE_RELOAD})", f"hangUp({CLOSE_FOR_GOOD}); siteSocket.send({{}})"],
    ids=["the same call", "an order to reload", "a tap after the socket's end"],
)
def test_nothing_starts_the_way_over(users, new_page, meanwhile):
    page = new_page(users[0])
    page.add_init_script(KEEP_THE_SOCKET)
    held = hold_pages(open_table(page, seated(users[:1])))
    script = f"(call) => {{ hear(call); setTimeout(() => {{ {meanwhile} }}, 200); }}"
    page.evaluate(script, Redirect("/rules/").html("lv"))
    page.wait_for_timeout(SETTLE_MS)
    eventually(lambda: page.wait_for_timeout(20) or held)

    assert len(held) == 1
    held[0].fallback()
    page.wait_for_url("**/rules/")


def test_a_poll_sends_a_logged_out_page_off_once(users, new_page):
    page = new_page(users[0])
    page.goto(reverse("tournaments:new_real"))
    page.locator("main [name=name]").fill("Kluba vakars")
    page.locator("#create").click()
    page.locator("[name=names]").fill("\n".join(NAMES[:3]))
    page.locator("#admit").click()
    page.locator("#start-round").click()
    expect(page.locator("#cards")).to_be_visible()
    held, answers = hold_pages(page), []
    page.on("response", lambda response: answers.append("hx-redirect" in response.headers))
    Session.objects.all().delete()
    eventually(lambda: page.wait_for_timeout(20) or sum(answers) > 1)
    page.wait_for_timeout(SETTLE_MS)

    assert len(held) == 1
    held[0].fallback()
    page.wait_for_url("**/accounts/login/**")


def test_a_page_that_never_got_away_reloads_when_its_last_call_is_old(users, new_page):
    page, asked = new_page(users[0]), []
    page.add_init_script(KEEP_THE_SOCKET)
    page.clock.install()
    page.route("**/nowhere/*", lambda route: route.fulfill(status=204))
    open_table(page, seated(users[:1]))
    page.on("request", lambda request: request.is_navigation_request() and asked.append(request))

    def call_to(address):
        with page.expect_response(f"**{address}"):
            page.evaluate("(call) => hear(call)", Redirect(address).html("lv"))

    call_to("/nowhere/1")
    page.clock.fast_forward(20_000)
    call_to("/nowhere/2")
    page.evaluate(f"hangUp({CLOSE_RELOAD})")
    page.clock.fast_forward(12_000)
    page.wait_for_timeout(SETTLE_MS)
    assert len(asked) == 2
    with page.expect_navigation():
        page.clock.fast_forward(20_000)
    assert asked[-1].url == page.url
