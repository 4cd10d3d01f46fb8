"""Finding one's way on a phone."""

import pytest
from playwright.sync_api import expect

from lobby.company import friends
from tests.clubs import steps as club
from tests.support.audits import assert_accessible
from tests.support.pages import button
from tests.support.reading import unreadable
from tests.support.tables import logged_in, make_user, outside_playwright, seated
from tests.tournaments.steps import announced
from training.challenges import actions as challenges

# What a phone of 390 by 844 leaves of its screen beside the browser's own bars.
FIRST_SCREEN = (390, 664)


def assert_on_first_screen(page, target):
    expect(target).to_be_in_viewport(ratio=1)
    box, tabs = target.bounding_box(), page.locator("#tabs").bounding_box()
    assert box["y"] + box["height"] <= tabs["y"]


@pytest.fixture
@outside_playwright
def busy(users):
    anna, janis, olga = users
    friends.befriend(anna, janis), friends.befriend(janis, anna), friends.befriend(olga, anna)
    challenges.send(janis, "", challenges.Terms(3, 3, True, [anna.pk]))
    announced([anna], seconds=3600)
    desk = logged_in(anna)
    ours = club.found(desk)
    club.played(desk, ours.seasons.create(name="Ziema"), "Zane Egle,6", "Ivars,-2", "Maija,-4")
    club.planned(desk, ours)
    seated([make_user(nick) for nick in ("Garākais_iespējamais", "Ģirts", "Zane")])
    seated([olga], start=False)


def test_the_lobbys_first_screen_has_what_waits_and_the_ways_to_play(busy, users, new_page):
    page = new_page(users[0], *FIRST_SCREEN)
    page.goto("/lobby/")
    expect(page.locator("body")).to_have_attribute("data-socket", "open")
    expect(page.locator("#waiting a")).to_have_count(3)
    host = new_page(users[1])
    host.goto("/lobby/")
    host.locator(f"#invite-{users[0].pk}").click()
    host.wait_for_url("**/table/**")
    # Sooner than its next poll.
    expect(page.locator("#waiting a")).to_have_count(4, timeout=15_000)
    for label in ("Ātrā spēle", "Ar draugiem", "Ar datoru"):
        assert_on_first_screen(page, button(page, label))
    page.locator("#alert").evaluate("alert => alert.replaceChildren()")
    assert_accessible(page, "lobby with all that waits")
    page.locator("#waiting a").first.click()
    page.wait_for_url(host.url)
    expect(page.locator("#tabs")).to_have_count(0)


def test_a_busy_sites_front_page_and_tabs(busy, users, new_page):
    page = new_page(None, 320, 568)
    page.goto("/")
    assert_on_first_screen(page, page.locator("#learn"))
    assert_on_first_screen(page, button(page, "Spēlēt uzreiz"))
    assert_accessible(page, "busy front page")
    page = new_page(users[0], language="ru")
    for path in ("/compete/", "/me/", "/organisers/"):
        page.goto(path)
        assert_accessible(page, f"busy {path}")


def test_everyday_things_are_two_taps_away_with_no_scrolling(users, new_page):
    page = new_page(users[0], *FIRST_SCREEN)
    ways = [
        *(("Sacensties", to) for to in ("/tournaments/", "/calendar/", "/daily/", "/ratings/")),
        *(("Sacensties", to) for to in ("/clubs/", "/challenges/", "/sheet/")),
        *(("Mans", to) for to in ("/players/Anna/", "/friends/", "/insights/")),
        ("Iestatījumi", "/accounts/password/change/"),
    ]
    for first, address in ways:
        page.goto("/terms/")
        page.get_by_role("link", name=first, exact=True).click()
        assert_on_first_screen(page, page.locator(f'main a[href="{address}"]'))


def test_a_saved_setting_is_confirmed_where_the_player_is_looking(users, new_page):
    page = new_page(users[0], *FIRST_SCREEN)
    page.goto("/settings/")
    page.locator("#privacy [name=hides_online]").check()
    page.locator("#privacy button").click()
    expect(page.locator(".messages .notice")).to_be_in_viewport(ratio=1)
    expect(page.locator("#privacy h2")).to_be_in_viewport()
    expect(page.locator("#privacy [name=hides_online]")).to_be_checked()


def test_androids_largest_text_leaves_the_header_and_the_table_whole(users, new_page):
    """It makes the text large by making the screen narrow."""
    table = seated(users)
    for user, path in [(None, "/"), (None, "/learn/5/"), (users[0], "/lobby/"), (users[0], table)]:
        page = new_page(user, 195, 422, reduced_motion="reduce")
        page.goto(path if isinstance(path, str) else path.get_absolute_url())
        expect(page.locator(".settling")).to_have_count(0)
        assert (page.evaluate("document.documentElement.scrollWidth"), unreadable(page)) == (
            195,
            [],
        )
