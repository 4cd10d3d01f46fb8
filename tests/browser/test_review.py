"""The review on a phone, and on a connection that fails."""

import pytest
from playwright.sync_api import expect

from games.bots.decisions import after_choices
from games.engine import DECK, Action, Move, Rules, deal_from
from games.models import DealRecord
from tests.support.audits import assert_accessible
from tests.support.pages import COMPILING, button
from tests.support.tables import make_user, moves_of, play, seated


@pytest.fixture
def players(db):
    return [make_user(nick) for nick in ("Anna", "Garākais_iespējamais", "Ольга")]


def thrown_in(players, after_cards=0):
    """Anna holds the eight best trumps. She only picks up, buries two queens and gives up."""
    deal = after_choices(deal_from(DECK, Rules.P, 0), ["pick", "QC QS"])
    for _ in range(after_cards):
        deal = deal.after(deal.turn, deal.legal_moves()[0])
    deal = deal.after(0, Move(Action.CONCEDE))
    play(seated(players, deal), players, moves_of(deal))
    return f"/deal/{DealRecord.objects.get().pk}/"


@pytest.fixture
def address(players):
    return thrown_in(players)


def test_three_moments_fit_a_phones_first_screen(address, new_page):
    page = new_page(None, 360, 640)
    page.goto(address)
    moments = page.locator(".moments li")
    expect(moments).to_have_count(3, timeout=COMPILING)
    expect(moments.last).to_be_in_viewport(ratio=1)
    assert_accessible(page, "review of three mistakes")


def test_the_chosen_player_survives_a_reload(address, page):
    page.goto(f"{address}?hand=2")
    page.reload()
    expect(page.locator(".whose [aria-current]")).to_have_text("Ольга")


@pytest.mark.parametrize("failure", ["no answer", "a proxy's error"])
def test_a_panel_that_failed_to_load_says_so_and_tries_again(address, page, failure):
    def fail(route):
        return route.abort() if failure == "no answer" else route.fulfill(status=502, body="nginx")

    page.route("**/lessons/*/", fail)
    page.goto(address)
    expect(page.locator("#lessons")).to_contain_text("Neizdevās ielādēt")
    page.unroute("**/lessons/*/")
    button(page, "Mēģināt vēlreiz").click()
    expect(page.locator(".moments")).to_be_visible(timeout=COMPILING)
