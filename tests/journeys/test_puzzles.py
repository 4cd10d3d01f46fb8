"""Puzzles, for a visitor with a phone."""

from playwright.sync_api import expect

from tests.support.pages import button
from tests.training.steps import choose_in, stock_puzzles

CLIPBOARD = ["clipboard-read", "clipboard-write"]


def test_a_visitor_fails_the_puzzle_of_the_day_and_solves_the_next(new_page):
    puzzles = {puzzle.get_absolute_url(): puzzle.find for puzzle in stock_puzzles("bury", "defend")}
    page = new_page(width=390, height=844, has_touch=True, permissions=CLIPBOARD)
    page.goto("/")
    page.locator("#puzzle-of-the-day .button").click()
    page.wait_for_url("**/puzzles/*/")
    link = page.url
    find = puzzles.pop(page.evaluate("location.pathname"))
    choose_in(page, find.tempting)
    expect(page.locator("h1")).to_contain_text("Var arī labāk")
    expect(page.locator(".why")).to_be_in_viewport()
    expect(page.locator("#solver .loss")).to_be_visible()
    button(page, "Dalīties").click()
    expect(button(page, "Nokopēts")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == link

    page.get_by_role("link", name="Nākamais uzdevums").click()
    ((path, find),) = puzzles.items()
    page.wait_for_url(f"**{path}")
    choose_in(page, find.answers[-1])
    expect(page.locator("h1")).to_contain_text("Pareizi!")
    expect(page.locator("#solver .gain")).to_be_visible()
    expect(page.locator("#worths .is-answer")).to_have_count(len(find.answers))
