"""The review page, the check of the shuffle, and hints."""

import pytest
from playwright.sync_api import expect

from games import tables
from games.engine import Action, Move, Rules
from games.models import DealRecord
from tests.support.audits import assert_accessible
from tests.support.pages import COMPILING, button, open_table
from tests.support.tables import click, moves_of, pinned_deal, play, seated, with_computers


def test_a_review_steps_by_buttons_and_keys_with_each_cards_worth(users, page):
    deal = pinned_deal("lielais ends with 61")
    play(seated(users, deal), users, moves_of(deal))
    page.goto(f"/deal/{DealRecord.objects.get().pk}/")
    expect(page.locator(".worth:not(:empty)")).to_have_count(8, timeout=COMPILING)
    button(page, "Vienu kārti uz priekšu").click()
    page.keyboard.press("ArrowRight")
    on_show = page.locator(".laid-trick [data-card]:visible")
    expect(on_show).to_have_count(2)
    expect(on_show.last).to_have_attribute("data-card", deal.plays[1])
    expect(page.locator(".next")).to_have_attribute("data-code", deal.plays[2])
    assert_accessible(page)
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".next .worth")).to_have_text("61")


@pytest.fixture
def shuffled(users, new_page):
    """Anna's page, and the deal that her browser helped to shuffle."""
    table = seated(users, rules=Rules.ZM, start=False)
    page = open_table(new_page(users[0]), table)
    expect(page.locator("#waiting-room")).to_contain_text("Vēl gaidām: Jānis, Ольга")
    for user in users[1:]:
        click(table, user, "ready")
    expect(page.locator("#hand button")).to_have_count(8)
    declarer = tables.load(table.pk).turn
    play(table, users, [(declarer, Move(Action.BID, "zole")), (declarer, Move(Action.CONCEDE))])
    return page, DealRecord.objects.get()


def findings(page, row):
    page.goto(f"/deal/{row.pk}/")
    shown = page.locator("[data-finding]:visible")
    expect(shown.first).to_be_visible()
    return shown.evaluate_all("all => all.map(finding => finding.dataset.finding)")


@pytest.mark.slow
def test_the_browser_verifies_the_shuffle_and_a_changed_card_fails(shuffled, new_page):
    page, row = shuffled
    expect(page.locator("#review")).to_have_attribute("href", f"/deal/{row.pk}/")
    assert findings(page, row) == ["sound", "mine"]
    assert findings(new_page(), row) == ["sound", "unseen"]

    # A proof that is sound in itself, but not the one that this browser was promised.
    page.evaluate(
        "(real) => localStorage['zole-shuffles'] = "
        "localStorage['zole-shuffles'].replace(`:\"${real}\"`, ':\"another\"')",
        row.record["shuffle"]["commitment"],
    )
    assert findings(page, row) == ["broken"]

    hand, talon = row.record["hands"][0], row.record["talon"]
    row.record["hands"][0], row.record["talon"] = talon[:2] + hand[2:], hand[:2] + talon[2:]
    row.save()
    assert findings(new_page(), row) == ["broken"]


@pytest.mark.slow
def test_a_hint_marks_what_the_strong_computer_would_do(users, new_page):
    deal = pinned_deal("zole takes all eight tricks")
    table = with_computers(users[0], deal, deal.forehand)
    page = open_table(new_page(users[0]), table)
    button(page, "Padoms").click()
    expect(page.locator("#advice")).to_contain_text("Stiprais dators izvēlētos", timeout=COMPILING)
    expect(page.locator("#advice")).to_contain_text("lielais uzvar tikai ap")
    page.locator("#prompt .advised").click()
    expect(page.locator("#advice")).to_be_hidden()
