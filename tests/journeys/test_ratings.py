"""A rating's life, in Chromium."""

from playwright.sync_api import expect

from tests.support.audits import assert_accessible
from tests.support.pages import button, open_table
from tests.support.tables import moves_of, pinned_deal, play, seated

DEAL = pinned_deal("lielais ends with 30")


def test_a_provisional_rating_becomes_final(users, new_page):
    table, loser = seated(users, DEAL), users[DEAL.declarer]
    page = open_table(new_page(loser), table)
    frame = page.locator("#player-bottom .about")
    expect(frame).to_have_text("1500")
    play(table, users, moves_of(DEAL))
    expect(frame).to_have_text("1497 pagaidu")

    page.locator("#statistics-bottom").click()
    expect(page.locator("#statistics tbody tr")).to_have_count(2)
    expect(page.locator("#statistics tbody tr").first).to_contain_text("−6")
    assert_accessible(page)
    page.keyboard.press("Escape")

    button(page, "Atslēgties").first.click()
    expect(page.locator("#summary .final-ratings")).to_contain_text("1497")
    expect(page.locator("#summary")).to_contain_text("reitings krīt")
    expect(frame).to_have_text("1497")

    page.goto("/lobby/")
    expect(page.locator("#last-session")).to_contain_text("1497,0 (−3,0)")
    page.locator("#online").get_by_role("link", name=loser.username).click()
    expect(page.locator(".figures .lead dd")).to_have_text("1497")
    assert_accessible(page)
    page.locator(".session-link").click()
    with page.expect_download() as download:
        page.locator("#download-record").click()
    assert '"format": 1' in download.value.path().read_text()
