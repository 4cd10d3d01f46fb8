"""A friend and a stranger come to a table, on phones."""

from playwright.sync_api import expect

from accounts.models import User
from games import tables
from lobby.company import friends
from tests.support.audits import assert_accessible
from tests.support.pages import play_in
from tests.support.tables import (
    PASSWORD,
    moves_of,
    outside_playwright,
    pinned_deal,
    stack_the_deck,
)

DEAL = pinned_deal("maza zole conceded")


def test_a_friend_and_a_stranger_are_invited_and_the_stranger_signs_up(users, new_page):
    befriend = outside_playwright(friends.befriend)
    befriend(users[0], users[1]), befriend(users[1], users[0])
    host, friend, stranger = (
        new_page(user, 390, 844, reduced_motion="reduce") for user in (*users[:2], None)
    )
    friend.goto("/rules/")
    host.context.grant_permissions(["clipboard-read", "clipboard-write"])
    host.goto("/lobby/")
    host.locator("#friends").get_by_role("button", name="Uzaicināt").click()
    friend.get_by_role("link", name="Anna aicina tevi pie galda.").click()
    friend.locator("#join").click()
    expect(host.locator("#waiting-room")).to_contain_text("Trūkst viena")
    stack_the_deck(tables.table_of(users[0].pk), DEAL)

    with host.expect_response("**/sharing/") as kept:
        host.locator("#copy-link").click()
    assert kept.value.ok
    stranger.goto(host.evaluate("navigator.clipboard.readText()"))
    expect(stranger.locator("h1")).to_have_text("Anna aicina uzspēlēt zoli")
    assert_accessible(stranger, "invitation")
    stranger.get_by_label("Tavs vārds").fill("Pēteris")
    stranger.keyboard.press("Enter")
    play_in([host, friend, stranger], moves_of(DEAL))

    stranger.locator("#open-menu").click()
    stranger.locator("#open-options").click()
    stranger.locator("#sign-up-here").click()
    for field in ("password1", "password2"):
        stranger.locator(f"[name={field}]").fill(PASSWORD)
    stranger.keyboard.press("Enter")
    expect(stranger.locator("#next-deal")).to_be_visible()
    expect(host.locator(".seat .nick").filter(has_text="Pēteris")).to_have_text("Pēteris")
    assert User.objects.get(username="Pēteris").results.get().deals == 1
