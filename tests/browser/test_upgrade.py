"""A page that was left open through an upgrade loads itself again."""

import re

import pytest
from playwright.sync_api import expect

from realtime.regions import Redirect
from tests.support.pages import button
from tests.support.servers import ROOT, eventually
from tests.support.tables import pinned_deal, seated

DEAL = pinned_deal("lielais ends with 30")
RELEASED_SCRIPT = ROOT / "tests" / "cases" / "fab0309" / "socket.js"


def count_loads(page):
    loads = []
    page.on("request", lambda request: request.is_navigation_request() and loads.append(request))
    return loads


def as_fab0309(page):
    """The first load gets that release's script, which names no release."""
    script = re.compile(r"/realtime/socket\.\w+\.js")
    page.route(script, lambda route: route.fulfill(path=RELEASED_SCRIPT), times=1)


def as_another_release(page):
    page.add_init_script("""document.addEventListener("DOMContentLoaded", () => {
      if (!sessionStorage.upgraded) window["socket-down"].dataset.release = "another";
      sessionStorage.upgraded = true;
    })""")


@pytest.mark.parametrize("outdate", [as_fab0309, as_another_release])
def test_a_table_reloads_once_and_plays_on(users, new_page, outdate):
    table, page = seated(users, DEAL), new_page(users[1])
    loads = count_loads(page)
    outdate(page)
    page.goto(table.get_absolute_url(), wait_until="commit")
    eventually(lambda: page.wait_for_timeout(50) or len(loads) == 2)
    expect(page.locator("body")).to_have_attribute("data-socket", "open")
    button(page, "Garām").click()
    expect(page.locator("#status")).to_have_text("Izvēlas: Ольга")
    assert len(loads) == 2


@pytest.mark.parametrize("outdate", [as_fab0309, as_another_release])
def test_so_does_any_other_page(users, new_page, outdate):
    page = new_page(users[0])
    loads = count_loads(page)
    outdate(page)
    page.goto("/rules/#main", wait_until="commit")
    eventually(lambda: page.wait_for_timeout(50) or len(loads) == 2)
    expect(page.locator("body")).to_have_attribute("data-socket", "open")
    assert len(loads) == 2


def test_but_not_while_it_holds_what_someone_has_typed(users, new_page):
    page, sockets = new_page(users[0]), []
    page.route_web_socket("**/ws/site/**", lambda route: sockets.append(route))
    page.goto("/accounts/password/change/")
    page.locator("input[type=password]").first.fill("pa pusei")
    loads = count_loads(page)
    page.evaluate("""document.addEventListener("socket:after", () => (document.title = "told"))""")
    sockets[0].send(Redirect("").html("lv"))
    expect(page).to_have_title("told")
    expect(page.locator("input[type=password]").first).to_have_value("pa pusei")
    assert not loads
