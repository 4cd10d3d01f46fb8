"""Who gets into the admin of a public site."""

import re

import pytest
from django.contrib import admin
from django.test import Client

from accounts import second_factor
from tests.accounts.steps import add_app, code, log_in, logged_in_nick
from tests.moderation.steps import make_moderator
from tests.support.tables import PASSWORD, logged_in

# The last is a 404 for everyone.
NOT_GUARDED = {"/admin/login/", "/admin/logout/", "/admin/r/1/1/"}


@pytest.fixture(autouse=True)
def public(settings):
    settings.STAFF_NEED_SECOND_FACTOR = True


def admin_pages(patterns, prefix="/admin/"):
    for each in patterns:
        route = prefix + re.sub(r"\(\?P<\w+>[^)]*\)|<[\w:]+>", "1", str(each.pattern)).strip("^$")
        yield from (
            admin_pages(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]
        )


def test_no_page_opens_without_a_code(owner, office):
    pages = set(admin_pages(admin.site.get_urls())) - NOT_GUARDED
    assert len(pages) > 50
    for has_app in (False, True):
        if has_app:
            add_app(owner)
        for page in pages:
            for send in (office.get, office.post):
                assert send(page).url.startswith("/admin/login/"), page


def test_the_admins_own_login_takes_no_password(owner, client):
    typed = {"username": owner.username, "password": PASSWORD}
    assert client.post("/admin/login/", typed).url == "/accounts/login/"
    assert not logged_in_nick(client)


def test_an_old_login_is_led_to_an_app_or_asked_for_its_code(owner, office):
    assert "/accounts/2fa/totp/activate/" in office.get("/admin/", follow=True).text
    secret = add_app(owner)
    asked = office.get("/admin/office/error/", follow=True).redirect_chain[-1][0]
    assert office.post(asked, {"code": code(secret)}).url == "/admin/office/error/"
    assert office.get("/admin/office/error/").status_code == 200
    # A code proves only the app that gave it.
    second_factor.remove(owner), add_app(owner)
    assert office.get("/admin/").status_code == 302


@pytest.mark.parametrize("was_guest", [False, True])
def test_a_code_at_login_is_not_asked_for_twice(owner, was_guest):
    secret, browser = add_app(owner), Client()
    if was_guest:
        browser.post("/play/")
    browser.post(log_in(browser, owner.username).url, {"code": code(secret)})
    assert browser.get("/admin/").status_code == 200


def test_a_player_is_refused_and_a_home_network_needs_no_app(users, office, settings):
    assert logged_in(users[0]).get("/admin/", follow=True).status_code == 403
    settings.STAFF_NEED_SECOND_FACTOR = False
    assert office.get("/admin/").status_code == 200


def test_the_owners_pages_are_closed_to_moderators_and_secrets_to_all(office, settings):
    settings.STAFF_NEED_SECOND_FACTOR = False
    desk = logged_in(make_moderator())
    for page in ("accounts/owner/1/change", "office/announcement", "office/day", "office/error"):
        assert office.get(f"/admin/{page}/").status_code == 200
        assert desk.get(f"/admin/{page}/").status_code == 403
    assert 'id="attention"' not in desk.get("/admin/").text
    for page in ("mfa/authenticator", "usersessions/usersession", "auth/group"):
        assert office.get(f"/admin/{page}/").status_code == 404


def test_a_models_name_is_never_put_where_latvian_would_decline_it(office, settings):
    settings.STAFF_NEED_SECOND_FACTOR = False
    assert "Pievienot: ziņa visiem" in office.get("/admin/office/announcement/").text
    assert "Saraksts: turnīru sērija" in office.get("/admin/tournaments/series/").text
    assert "Pievienot: turnīru sērija" in office.get("/admin/tournaments/series/add/").text
