"""Three people play one challenge at different times, and a player looks at their own play."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import User
from games.models import Session
from lobby.company import friends
from tests.moderation.steps import play_session
from tests.support.audits import assert_accessible, assert_fits
from tests.support.pages import COMPILING, button, click_until_taken
from tests.support.tables import outside_playwright
from tests.training.steps import BLUNDERED, cards_in, choose_in, hurry, make_day, play_out_in
from tournaments.models import Tournament
from training.challenges import actions
from training.models import Challenge, Day
from training.sets import dealing


def play_the_challenge(page, pick):
    page.locator("#begin").click()
    for _ in range(3):
        play_out_in(page, pick)
        click_until_taken(page.locator("#onward"))
        expect(page.locator("#stepper")).to_be_visible()
        click_until_taken(page.locator("#onward"))
    expect(page.locator("#standings")).to_be_visible()


def test_three_play_one_challenge_at_different_times_one_as_a_guest(users, new_page):
    anna, janis, _ = users
    outside_playwright(friends.befriend)(anna, janis)
    outside_playwright(friends.befriend)(janis, anna)
    first, second, third = (hurry(new_page(user, 390, 844)) for user in (anna, janis, None))
    first.goto("/challenges/")
    first.locator("[name=size][value='3']").check()
    first.get_by_label(janis.username).check()
    assert_accessible(first, "challenges")
    first.locator("#send-challenge").click()
    expect(first.locator("#begin")).to_be_visible()
    challenge = Challenge.objects.get()
    play_the_challenge(first, 0)

    url = challenge.get_absolute_url()
    for outsider in (second, third):
        for path in ("", *(f"{n}/{part}" for n in (1, 2, 3) for part in ("", "lessons/0/"))):
            assert not cards_in(outsider.request.get(url + path).text())
    second.goto("/notifications/")
    second.get_by_role("link", name="izaicina").click()
    assert_accessible(second, "challenge to play")
    play_the_challenge(second, -1)

    third.goto(url)
    assert_accessible(third, "challenge for a stranger")
    third.get_by_label("Tavs vārds").fill("Zane")
    play_the_challenge(third, 0)

    first.reload()
    first.locator("#close").click()
    expect(first.locator("#leaders")).to_contain_text("Uzvar")
    totals = {
        entry.user.username: sum(dealing.own_score(play.restore()) for play in entry.plays.all())
        for entry in challenge.entries.all()
    }
    assert totals[anna.username] == totals[User.objects.get(is_guest=True).username]
    for name, total in totals.items():
        row = first.locator("#standings tr", has_text=name)
        expect(row.locator(".rank")).to_have_text(str(1 + sum(t > total for t in totals.values())))
        expect(row.locator(".number")).to_have_text(
            f"{total:+}".replace("-", "−") if total else "0"
        )
    first.goto(f"{url}1/")
    expect(first.locator("#lines thead th")).to_have_count(2)
    expect(first.locator("#lines .parting")).to_have_count(1)
    expect(first.locator("#lessons :is(.moments, b)").first).to_be_visible(timeout=COMPILING)
    assert_accessible(first, "challenge side by side")
    third.goto(url)
    third.locator("#again").click()
    expect(third.locator("#running-score tbody tr")).to_have_count(3)
    assert_accessible(third, "challenge again")


def test_from_a_session_to_its_mistakes_as_puzzles_and_another_try(users, new_page):
    outside_playwright(play_session)(users, BLUNDERED, 2)
    page = hurry(new_page(users[0], 390, 844))
    page.goto("/insights/")
    assert_accessible(page, "insights unjudged")
    page.goto(f"/session/{Session.objects.get().pk}/")
    page.locator("#costliest button").click()
    expect(page.locator(".costly li")).to_have_count(3, timeout=COMPILING)
    assert_accessible(page, "costliest")
    page.get_by_role("link", name="Spēlēt no šejienes").last.click()
    assert_fits(page, "another try")
    assert_accessible(page, "another try")
    play_out_in(page)
    expect(page.locator("#verdict")).to_contain_text("Tu uzvari")
    page.goto("/insights/")
    assert_accessible(page, "insights")
    page.locator("#mistakes").click()
    assert_fits(page, "own mistake")
    choose_in(page, "zole")
    expect(page.locator("#fate")).to_contain_text("atrisināts")
    assert_accessible(page, "own mistake answered")


def test_a_past_days_cards_are_checked_in_the_browser(db, page):
    day = outside_playwright(make_day)(timezone.localdate() - timedelta(days=2))
    for finding in ("broken", "sound"):
        page.goto(day.get_absolute_url())
        page.get_by_text("Godīga dalīšana").click()
        button(page, "Pārbaudīt kārtis").click()
        expect(page.locator("[data-finding]:visible")).to_have_attribute("data-finding", finding)
        for row in Day.objects.get(pk=day.pk).deals.all():
            day.deals.filter(pk=row.pk).update(deck=dealing.deck(day.seed, str(day), row.draw))


def test_times_show_in_the_readers_zone_with_rigas_beside_them(users, new_page):
    challenge = outside_playwright(actions.send)(users[0], "", actions.Terms(3, 1, True, []))
    Challenge.objects.update(closes_at="2099-01-10T03:30+02:00")
    for zone, shown in {
        "Europe/Helsinki": "10.01. 03:30",
        "Europe/Dublin": "10.01. 01:30 (Rīgā 03:30)",
        "America/Toronto": "09.01. 20:30 (Rīgā 10.01. 03:30)",
    }.items():
        page = new_page(None, timezone_id=zone)
        page.goto(challenge.get_absolute_url())
        expect(page.locator(".banner time")).to_have_text(shown)
    page.goto("/daily/")
    expect(page.locator("li", has_text="pusnaktī")).to_contain_text("pie tevis")
    Tournament.objects.create(
        name="Vakars", online=True, public=True, starts_at="2099-01-10T03:30+02:00"
    )
    page.goto("/tournaments/")
    expect(page.locator(".tournament-list .when")).to_have_text("09.01. 20:30")
    expect(page.locator(".tournament-list .other-time")).to_have_text("(Rīgā 10.01. 03:30)")
