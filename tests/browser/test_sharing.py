"""The share button in each kind of browser, a full profile, and a deal that a link opens."""

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from games.access import deal_key
from games.board.marks import SIGNS, TONES
from games.models import DealRecord
from tests.clubs import steps as clubs
from tests.moderation.steps import WON, play_session
from tests.support.audits import assert_accessible
from tests.support.pages import COMPILING, button
from tests.support.tables import logged_in, make_user, outside_playwright
from tournaments.models import Tournament

PROFILE = "/players/Anna/"
CLIPBOARD = ["clipboard-read", "clipboard-write"]
SHEET = "navigator.share = async (data) => { window.shared = data; %s }"


@pytest.mark.parametrize(
    "browser_has",
    [
        "navigator.share = undefined",
        SHEET % "throw new DOMException('', 'NotAllowedError')",
        "navigator.share = navigator.clipboard.writeText = undefined",
    ],
    ids=["a clipboard", "a sheet that fails", "neither"],
)
def test_the_link_is_copied(users, new_page, server, browser_has):
    page = new_page(permissions=CLIPBOARD)
    page.goto(f"{PROFILE}?days=7#results")
    page.evaluate(f"() => {{ {browser_has}; }}")
    page.evaluate("Clipboard.prototype.writeText.call(navigator.clipboard, '')")
    button(page, "Dalīties").click()
    expect(button(page, "Nokopēts")).to_be_focused()
    assert page.evaluate("navigator.clipboard.readText()") == server.url + PROFILE


def test_a_phone_gets_its_share_sheet(users, page, server):
    page.goto(PROFILE)
    page.evaluate(f"() => {{ {SHEET % ''}; }}")
    button(page, "Dalīties").click()
    assert page.evaluate("shared.url") == server.url + PROFILE
    expect(button(page, "Dalīties")).to_be_visible()


@pytest.fixture
@outside_playwright
def champion(users):
    desk = logged_in(make_user("Rīkotāja"))
    club = clubs.found(desk)
    season = club.seasons.create(name="Ziemas kauss")
    for rows in [("Anna Ozola,6", "Ivars,0", "Līga,-6"), ("Ivars,3", "Anna Ozola,2", "Līga,-5")]:
        clubs.played(desk, season, *rows)
    clubs.post(desk, "season_step", club, season.pk, do="finish")
    user, _ = clubs.claimed(desk, club, "Anna Ozola", "Garākais_iespējamais")
    club.memberships.get_or_create(user=user, defaults={"role": "member"})
    for place in (1, 3, 3, 9):
        terms = {"name": "Piektdienas vakara turnīrs", "online": True, "public": True}
        held = Tournament.objects.create(starts_at=timezone.now(), stage="finished", **terms)
        held.entrants.create(user=user, place=place)
    play_session([users[0], user, users[2]], WON, 2)
    return user


def test_a_full_profile_and_a_new_one(champion, users, new_page):
    page = new_page(champion, 320, language="ru")
    page.goto(reverse("ratings:profile", args=[champion.username]))
    expect(page.locator("#trophies li:visible")).to_have_count(5)
    tops = page.locator(".periods a").evaluate_all("(all) => all.map((one) => one.offsetTop)")
    assert (len(tops), len(set(tops))) == (3, 1)
    assert_accessible(page, "full profile")
    page = new_page(users[1])
    page.goto(reverse("ratings:profile", args=[users[1].username]))
    assert_accessible(page, "new profile")


@pytest.fixture
@outside_playwright
def private_deal(users):
    play_session(users, WON, private=True)
    return DealRecord.objects.get().pk


def test_a_key_opens_the_whole_review(private_deal, page):
    review = reverse("games:review", args=[private_deal])
    page.goto(review)
    assert_accessible(page, "closed deal")
    page.goto(f"{review}?key={deal_key(private_deal)}")
    expect(page.locator(".reach-chart")).to_be_visible(timeout=COMPILING)
    page.locator(".whose a").first.click()
    page.wait_for_url("**hand=0*")
    expect(page.locator("#lessons b").first).to_be_attached(timeout=COMPILING)
    assert_accessible(page, "shared deal")


def test_a_mark_is_chosen_from_the_profile(users, new_page):
    page = new_page(users[0], 320)
    page.goto(PROFILE)
    page.locator("#change-mark").click()
    page.get_by_role("radio", name="Rozā").check()
    page.get_by_role("radio", name="Erci").check()
    expect(page.locator("[name=sign] + .mark[data-tone='8']")).to_have_count(len(SIGNS))
    expect(page.locator("[name=tone] + .mark use[href$='#erci']")).to_have_count(len(TONES))
    assert_accessible(page, "choosing a mark")
    page.locator("#mark-form button").click()
    expect(page.get_by_text("Tava zīme ir saglabāta")).to_be_attached()
    page.goto(PROFILE)
    expect(page.locator(".owner .mark[data-tone='8'] use[href$='#erci']")).to_be_attached()
