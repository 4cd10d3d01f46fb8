"""From an empty public site to one that is safe, named, moderated and has something to say."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import User
from office.models import Announcement
from tests.accounts.steps import code
from tests.support.commands import command
from tests.support.pages import button, open_table, sign_up
from tests.support.tables import PASSWORD, outside_playwright, seated


@pytest.fixture(scope="module")
def server_options():
    return {"STAFF_NEED_SECOND_FACTOR": True}


def link(page, name):
    return page.get_by_role("link", name=name)


def send(page, **fields):
    for name, text in fields.items():
        page.locator(f"[name={name}]").fill(text)
    with page.expect_navigation():
        page.locator(f"[name={name}]").press("Enter")


def add_an_app(page):
    page.locator("#add-app").click()
    send(page, password=PASSWORD)
    secret = page.locator("#secret").inner_text()
    send(page, code=code(secret))
    expect(page.locator(".codes li")).to_have_count(10)
    page.locator("#go-on").click()
    page.wait_for_url("**/admin/")
    return secret


def test_the_owner_opens_the_site(new_page, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    outside_playwright(command)("createsuperuser", "--no-input", "--username=Līga", "--email=")
    owner = new_page()
    owner.goto("/admin/")
    send(owner, login="Līga", password=PASSWORD)
    secret = add_an_app(owner)

    link(owner.locator("#attention"), "nav norādīts").click()
    send(owner, name="Zoles biedrība", email="zole@example.org")
    expect(owner.locator("#attention")).not_to_contain_text("nav norādīts")

    anna = new_page(width=390)
    sign_up(anna, "Anna")
    expect(anna.locator(".site-footer")).to_contain_text("Zoles biedrība")
    owner.locator('a[href="/admin/accounts/user/"]').first.click()
    send(owner, q="anna")
    link(owner, "Anna").click()
    button(owner, "Iecelt par moderatoru").click()
    expect(owner.locator(".under-title")).to_have_text("moderators")
    anna.goto("/admin/")
    add_an_app(anna)
    expect(anna.locator(".queue")).to_be_visible()

    button(owner, "Iziet").click()
    owner.goto("/admin/office/announcement/add/")
    send(owner, login="Līga", password=PASSWORD)
    send(owner, code=code(secret))
    owner.locator("[name=text_lv]").fill("Sestdien būs turnīrs!")
    owner.locator("[name=_save]").click()
    expect(owner.locator(".messagelist")).to_be_visible()
    anna.goto("/lobby/")
    expect(anna.locator(".announcement")).to_contain_text("Sestdien būs turnīrs!")
    expect(anna.locator("#bell")).to_contain_text("1")
    button(anna.locator(".announcement"), "Aizvērt").click()
    anna.goto("/notifications/")
    expect(anna.locator("main")).to_contain_text("Sestdien būs turnīrs!")
    expect(anna.locator(".announcement")).to_have_count(0)

    open_table(anna, seated([User.objects.get(username="Anna")], start=False))
    warning = Announcement.objects.create(
        kind="restart", ends_at=timezone.now() + timedelta(minutes=5)
    )
    expect(anna.locator(".announcement")).to_contain_text("pārstartēs")
    warning.delete()
    expect(anna.locator(".announcement")).to_have_count(0)
