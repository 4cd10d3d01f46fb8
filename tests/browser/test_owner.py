"""The pages of the second factor, announcements and the owner's admin, checked with axe."""

import random
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Owner
from office.models import Announcement, Day, Error
from tests.accounts.steps import code
from tests.journeys.test_owner import send
from tests.moderation.steps import WON, play_session, report
from tests.support.audits import TIGHT_SCREENS, assert_accessible, assert_fits
from tests.support.pages import open_table
from tests.support.tables import PASSWORD, make_user, outside_playwright, seated


@pytest.fixture
@outside_playwright
def owner(users):
    Owner.objects.create(name="Latvijas zolītes draugu biedrība", email="biedriba@example.org")
    play_session(users, WON, 2)
    report(users[1], users[0])
    rng, counted = random.Random(1), [field.name for field in Day._meta.fields[1:]]
    for ago in range(1, 31):
        figures = {name: rng.randrange(9) + 9 * ("back" not in name) for name in counted}
        Day.objects.create(date=timezone.localdate() - timedelta(days=ago), **figures)
    Error.objects.create(title="KeyError: /rules/", trace="zolesite/views.py:27 rules", count=3)
    return make_user("Saimniece", is_staff=True, is_superuser=True)


def test_the_second_factors_pages(users, new_page):
    page = new_page(language="ru")
    page.goto("/accounts/2fa/totp/activate/")
    send(page, login="Anna", password=PASSWORD)
    send(page, password=PASSWORD)
    assert_accessible(page, "mfa activate")
    secret = page.locator("#secret").inner_text()
    send(page, code=code(secret))
    assert_accessible(page, "mfa codes")
    phone = new_page(language="ru")
    phone.goto("/accounts/login/")
    send(phone, login="Anna", password=PASSWORD)
    send(phone, code="1")
    assert_accessible(phone, "mfa authenticate")
    send(phone, code=code(secret))
    for path in ("", "reauthenticate/", "recovery-codes/generate/", "totp/deactivate/"):
        assert page.goto(f"/accounts/2fa/{path}").ok
        assert_accessible(page, f"mfa {path}")
    page.goto("/accounts/sessions/")
    expect(page.locator(".logins li")).to_have_count(2)
    assert_accessible(page, "logins")


def test_the_owners_pages(owner, users, new_page):
    # axe inlines the styles that Django's forms import. The journey opens them under the policy.
    page = new_page(owner, bypass_csp=True)
    for path in (
        "",
        "office/day/",
        "accounts/user/",
        f"accounts/user/{users[0].pk}/change/",
        "accounts/owner/1/change/",
        "office/announcement/add/",
    ):
        assert page.goto(f"/admin/{path}").ok
        page.evaluate("document.querySelector('#renaming')?.setAttribute('open', '')")
        assert_accessible(page, f"admin {path}")


def test_announcements_on_a_page_and_at_a_table(owner, users, new_page):
    ends_at = timezone.now() + timedelta(hours=1)
    Announcement.objects.create(kind="restart", ends_at=ends_at)
    Announcement.objects.create(text_lv="Sestdien kauss: https://example.org/k", ends_at=ends_at)
    page = new_page(users[0], language="ru")
    page.goto("/terms/")
    expect(page.locator(".announcement")).to_have_count(2)
    assert_accessible(page, "announcements")
    open_table(page, seated(users, WON))
    expect(page.locator(".announcement")).to_have_count(1)
    assert_fits(page, "restart", TIGHT_SCREENS)
