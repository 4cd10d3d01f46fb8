"""How long a login lasts, and where logging in and out lead."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games import tables
from tests.support.tables import PASSWORD, logged_in, seated


def test_a_login_ends_90_days_after_its_last_use(users):
    client, start = logged_in(users[0]), timezone.now()
    for day, status in ((80, 200), (160, 200), (251, 302)):
        with time_machine.travel(start + timedelta(days=day)):
            assert client.get("/friends/").status_code == status


def test_a_login_is_written_once_a_day(users):
    client = logged_in(users[0])
    with time_machine.travel(timezone.now() + timedelta(days=2), tick=False):
        assert ["sessionid" in client.get("/lobby/").cookies for _ in range(2)] == [True, False]


@pytest.mark.parametrize(("company", "stays"), [(2, False), (3, True)])
def test_logging_out_frees_a_seat_at_a_waiting_table_only(users, company, stays):
    seated(users[:company])
    logged_in(users[0]).post("/accounts/logout/")
    assert bool(tables.table_of(users[0].pk)) == stays


@pytest.mark.parametrize("referer", ["http://testserver/lobby/", "http://[", ""])
def test_a_click_with_a_lost_login_leads_back_to_a_page(users, client, referer):
    login = client.post("/lobby/quick/", headers={"referer": referer}).url
    page = client.post(login, {"login": "Anna", "password": PASSWORD}, follow=True)
    assert (page.status_code, page.request["PATH_INFO"]) == (200, "/lobby/")


def test_the_login_page_is_never_put_inside_another_page(db, client):
    headers = {"hx-request": "true", "referer": "http://testserver/table/ABCDEF/"}
    response = client.get("/session/1/sheet/", headers=headers)
    assert response["HX-Redirect"] == "/accounts/login/?next=%2Ftable%2FABCDEF%2F"


@pytest.mark.parametrize("page", ["/rules/", "/accounts/login/?next=/rules/"])
def test_every_link_to_log_in_or_sign_up_keeps_where_one_was_bound(db, client, page):
    header = client.get(page).text.partition("</header>")[0]
    links = re.findall(r'href="/accounts/(?:login|signup)/([^"]*)"', header)
    assert set(links) == {"?next=%2Frules%2F"}


@pytest.mark.parametrize("target", ["http://[", "//[", "word", "\0", "http://[::1]:x/"])
def test_a_next_that_is_no_address_is_ignored(users, client, target):
    for page in ("/accounts/login/", "/accounts/signup/", "/admin/login/"):
        assert client.get(page, {"next": target}, follow=True).status_code == 200
    fields = {"login": "Anna", "password": PASSWORD, "next": target}
    assert client.post("/accounts/login/", fields).url == "/lobby/"
    assert client.post("/accounts/logout/", {"next": target}).url == "/"


def test_a_cookie_that_is_no_login_is_a_visitors(db, client):
    response = client.get("/friends/", headers={"cookie": r'sessionid="abcdefgh\000ijk"'})
    assert response.url.startswith("/accounts/login/")
