"""The daily deals against the real computer players, and every page of the training app."""

import time
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.support.audits import SCREENS, assert_accessible
from tests.support.pages import COMPILING
from tests.training.steps import (
    SEED,
    cards_in,
    choose_in,
    hurry,
    make_day,
    play_deals,
    play_out_in,
    recount,
    stock_puzzles,
)
from training.models import Day, Play

PHONE = {"width": 390, "height": 844}
LONGEST_TEST = timedelta(minutes=5)


@pytest.fixture(autouse=True)
def within_one_day():
    """The deals change at midnight, by the server's clock, which a test cannot hold."""
    while timezone.localdate() != timezone.localdate(timezone.now() + LONGEST_TEST):
        time.sleep(1)


def assert_in_reach(page):
    """On any screen, the felt and all of one's cards and buttons show without scrolling."""
    before = page.viewport_size
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        for part in page.locator(".cloth, .own-cards li:last-child, .call .button").all():
            expect(part).to_be_in_viewport(ratio=0.99)
    page.set_viewport_size(before)


def play_the_day(page, pick):
    page.goto("/daily/")
    page.locator("#begin").click(timeout=COMPILING)
    seen = []
    for _ in range(6):
        seen.append(play_out_in(page, pick))
        page.locator(".call a").click()
        expect(page.locator("#fates .own")).to_contain_text("Tu")
        page.locator("#onward").click()
    expect(page.locator("#result")).to_be_visible()
    return seen


def test_players_get_the_same_cards_and_replies_and_an_outsider_gets_none(four, new_page):
    stock_puzzles()
    # The server finds the day waiting, and deals it.
    day = Day.objects.create(date=timezone.localdate(), seed=SEED)
    anna, janis, olga, outsider = (hurry(new_page(user, **PHONE)) for user in four)
    first = play_the_day(anna, 0)
    assert play_the_day(janis, 0) == first
    other = play_the_day(olga, -1)
    assert other != first
    assert [deal[0] for deal in other][::3] == [deal[0] for deal in first][::3]
    histories = [
        [p.history for p in Play.objects.filter(entry__user=u).order_by("pk")] for u in four
    ]
    assert histories[0] == histories[1]

    counted = recount(day)
    people = [counted[user.username] for user in four[:3]]
    outsider.goto("/daily/")
    for user, result in zip(four, people, strict=False):
        place = 1 + sum(each > result for each in people)
        cells = outsider.locator("#board tr", has_text=user.username).locator("td")
        expect(cells).to_have_text(
            [str(place), user.username, f"{result / 10:.1f}".replace(".", ",")]
        )

    ways = [
        f"/daily/{day}/{n}/{part}" for n in range(1, 7) for part in ("", "analysis/", "lessons/")
    ]
    ways += ["/daily/", "/daily/week/", "/daily/past/", "/lobby/", "/deal/1/", "/session/1/record/"]
    for path in (*ways, f"/players/{four[0].username}/"):
        html = outsider.request.get(path).text()
        assert not cards_in(html), path
        assert SEED not in html


def test_the_pages_of_the_daily_deals(users, new_page):
    today = timezone.localdate()
    yesterday, day = make_day(today - timedelta(days=1)), make_day(today)
    for user, style in zip(users[1:], (1, "basic"), strict=True):
        play_deals(day, user, style)
    page = hurry(new_page(users[0], language="ru"))
    for path in ("/daily/", "/daily/week/", f"/daily/{yesterday}/week/", "/daily/past/"):
        page.goto(path)
        assert_accessible(page, path)
    page.goto("/daily/")
    page.locator("#begin").click()
    expect(page.locator(".call button")).to_have_count(4)
    assert_in_reach(page)
    assert_accessible(page, "daily bidding")
    choose_in(page, "pick")
    expect(page.locator("[data-bury]")).to_be_disabled()
    assert_in_reach(page)
    assert_accessible(page, "daily burying")
    play_out_in(page)
    assert_accessible(page, "daily over")
    page.locator(".call a").click()
    expect(page.locator("#lessons :is(.moments, b)").first).to_be_visible(timeout=COMPILING)
    assert_accessible(page, "daily result")
    page = new_page(users[1])
    for path in ("/daily/", f"/players/{users[1].username}/"):
        page.goto(path)
        assert_accessible(page, f"finished {path}")


def test_a_visitor_plays_yesterday_by_keyboard_and_rides_out_a_lost_connection(page):
    make_day(timezone.localdate() - timedelta(days=1))
    make_day()
    hurry(page).goto("/daily/")
    assert_accessible(page, "daily for a visitor")
    page.get_by_role("link", name="Spēlēt vakardienas partijas").click()
    page.locator("#begin").click()
    page.locator("[value=zole]").press("Enter")
    expect(page.locator(".own-cards button").first).to_be_focused()
    page.context.set_offline(True)
    page.keyboard.press("Enter")
    expect(page.locator(".offline")).to_be_visible()
    expect(page.locator(".own-cards button:visible")).to_have_count(8)
    page.context.set_offline(False)
    play_out_in(page)
    assert Play.objects.get(entry__user__is_guest=True, score__isnull=False).bid == "zole"


def test_the_pages_of_the_puzzles(users, new_page):
    page = hurry(new_page(users[0]))
    for puzzle in stock_puzzles("bid", "bury", "finish"):
        page.goto(puzzle.get_absolute_url())
        assert_in_reach(page)
        assert_accessible(page, f"puzzle {puzzle.theme}")
        choose_in(page, puzzle.find.tempting)
        expect(page.locator("#why")).to_be_visible()
        assert_accessible(page, f"answer {puzzle.theme}")
    page.get_by_role("link", name="Izspēlēt līdz galam").click()
    play_out_in(page)
    assert_accessible(page, "puzzle played out")
    page.goto("/puzzles/")
    assert_accessible(page, "puzzles")
