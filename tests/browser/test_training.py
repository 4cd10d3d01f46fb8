"""The daily deals against the real computer players, and every page of the training app."""

import time
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games import tables
from tests.browser.test_telling import heard, listen
from tests.support.audits import assert_accessible, assert_fits
from tests.support.pages import COMPILING, CORNER, click_until_taken
from tests.support.tables import outside_playwright, seated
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
from training.daily import days
from training.models import Day, Play

PHONE = {"width": 390, "height": 844}
LONGEST_TEST = timedelta(minutes=5)


@pytest.fixture(autouse=True)
def within_one_day():
    """The deals change at midnight, by the server's clock, which a test cannot hold."""
    while timezone.localdate() != timezone.localdate(timezone.now() + LONGEST_TEST):
        time.sleep(1)


def play_the_day(page, pick):
    page.goto("/daily/")
    page.locator("#begin").click(timeout=COMPILING)
    seen = []
    for _ in range(6):
        seen.append(play_out_in(page, pick))
        click_until_taken(page.locator("#onward"))
        expect(page.locator("#fates .own")).to_contain_text("Tu")
        click_until_taken(page.locator("#onward"))
    expect(page.locator("#result")).to_be_visible()
    return seen


def test_players_get_the_same_cards_and_replies_and_an_outsider_gets_none(four, new_page):
    stock_puzzles()
    # The server finds the day waiting, and deals it.
    today = timezone.localdate()
    day = Day.objects.create(date=today, closes_at=days.deadline(today), seed=SEED)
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
    expect(page.locator("#prompt button")).to_have_count(4)
    assert_fits(page, "daily bidding")
    assert_accessible(page, "daily bidding")
    choose_in(page, "pick")
    expect(page.locator("#bury")).to_be_disabled()
    assert_fits(page, "daily burying")
    assert_accessible(page, "daily burying")
    play_out_in(page)
    assert_fits(page, "daily over")
    assert_accessible(page, "daily over")
    click_until_taken(page.locator("#onward"))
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
    page.locator("#bid-zole").press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("#hand button").first).to_be_focused()
    page.keyboard.press("ArrowRight")
    led = page.locator(":focus").get_attribute("data-card")
    page.context.set_offline(True)
    page.keyboard.press("Enter")
    expect(page.locator("#socket-down")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#hand button")).to_have_count(7)
    expect(page.locator("#socket-down")).to_be_hidden()
    assert Play.objects.get(entry__user__is_guest=True).restore().plays[0] == led
    play_out_in(page)
    assert Play.objects.get(entry__user__is_guest=True, score__isnull=False).bid == "zole"


def test_the_pages_of_the_puzzles(users, new_page):
    page = hurry(new_page(users[0]))
    for puzzle in stock_puzzles("bid", "bury", "finish"):
        page.goto(puzzle.get_absolute_url())
        assert_fits(page, f"puzzle {puzzle.theme}")
        assert_accessible(page, f"puzzle {puzzle.theme}")
        page.set_viewport_size(PHONE)
        page.locator("#open-so-far").click()
        expect(page.locator("dialog[open] li")).to_have_count(len(puzzle.find.deal.tricks))
        assert_accessible(page, f"puzzle {puzzle.theme} so far")
        page.keyboard.press("Escape")
        choose_in(page, puzzle.find.tempting)
        expect(page.locator(".why")).to_be_visible()
        assert_accessible(page, f"answer {puzzle.theme}")
    page.get_by_role("link", name="Izspēlēt līdz galam").click()
    play_out_in(page)
    assert_accessible(page, "puzzle played out")
    page.goto("/puzzles/")
    assert_accessible(page, "puzzles")


def test_a_daily_deal_has_the_tables_sounds_choices_in_advance_and_guard(users, new_page):
    days.begin(day := make_day(), users[0])
    page = new_page(users[0], **PHONE, has_touch=True, is_mobile=True)
    cues = listen(page)
    page.goto(f"/daily/{day.date}/1/")
    choose_in(page, "zole")
    heard(page, cues, "awake")
    first = page.locator("#hand [data-move^=play]").first
    first.hover(position=CORNER)
    box = first.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + 30
    # The opponents wait, and the page's time stands still between the two taps.
    held = []
    page.route(
        "**/move/", lambda r: r.fallback() if "choice" in r.request.post_data else held.append(r)
    )
    page.evaluate("() => { const now = performance.now() + 1000; performance.now = () => now }")
    page.touchscreen.tap(*spot)
    heard(page, cues, "tone 190")
    page.locator("#hand [data-ahead]").first.hover(position=CORNER)
    page.touchscreen.tap(*spot)
    expect(page.locator("#hand [aria-pressed=true]")).to_have_count(0)
    page.locator("#hand [data-ahead]").last.tap()
    expect(page.locator("#hand [aria-pressed=true]")).to_have_count(1)


def test_a_player_who_waits_for_company_is_called_from_a_daily_deal(users, new_page):
    days.begin(day := make_day(), users[0])
    table, page = seated(users[:1]), new_page(users[0], **PHONE)
    page.goto(f"/daily/{day.date}/1/")
    expect(page.locator("#seat-banner")).to_be_visible()
    assert_fits(page, "daily seated")
    for user in users[1:]:
        outside_playwright(tables.sit_down)(table.pk, user)
    expect(page.locator("#seat-banner.urgent")).to_be_visible()
    page.locator("#seat-banner a").click()
    page.wait_for_url(f"**{table.get_absolute_url()}")
