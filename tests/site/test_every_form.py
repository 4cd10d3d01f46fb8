"""Every form that can be found: sent twice, and refused and then opened again."""

import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from urllib.parse import urlencode

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from tests.accounts.steps import logged_in_nick
from tests.support.explorer import AS_BROWSER, Form, Page, route_of, undone
from tests.support.servers import eventually
from tests.support.tables import seated
from tests.support.visitors import Visitor

URLENCODED = "application/x-www-form-urlencoded"

# Some that the tour must reach, lest it pass by finding nothing.
FOR_ANYONE = {"i18n/setlang/", "play/", "sheet/", "sheet/<slug:key>/", "accounts/password/change/"}
FOR_ANYONE |= {"tournament/<slug:code>/sign-up/", "club/<slug:code>/my-name/"}
FOR_VISITORS = {"accounts/signup/", "lobby/guest/<slug:code>/"}
FOR_MEMBERS = {"tournaments/new/", "tournament/<slug:code>/desk/import/", "friends/<int:user_id>/"}


@pytest.fixture(scope="module")
def server_options():
    return {"PASSWORD_HASHERS": ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]}


def form_at(client, url, action):
    return next(form for form in Page(url, client.get(url).text).forms() if form.action == action)


def writes(queries):
    return [
        each["sql"] for each in queries if each["sql"].startswith(("INSERT", "UPDATE", "DELETE"))
    ]


@pytest.mark.slow
def test_every_form_acts_once_and_leaves_no_dead_end(tour):
    (client, found), reached = tour, set()
    is_member = bool(logged_in_nick(client))
    for form in (each for each in found if isinstance(each, Form)):
        reached.add(route_of(form.action))
        for is_answer_lost in (True, False):
            with undone(client):
                cookies, first = deepcopy(client.cookies), form.send(client)
                logged_in = logged_in_nick(client)
                if is_answer_lost:
                    client.cookies = cookies
                with CaptureQueriesContext(connection) as queries:
                    second = form.send(client)
                if first.status_code == 302:
                    assert (second.get("Location"), writes(queries)) == (first.url, []), form
                    assert logged_in_nick(client) == logged_in, form
        with undone(client):
            typed = form.fields.keys() - {"csrfmiddlewaretoken"}
            refused = form.send(client, **dict.fromkeys(typed, "?"))
            if refused.status_code != 302:
                # As a change of language does, or a phone that brings a tab back.
                again = client.get(form.action, headers=AS_BROWSER, follow=True)
                assert again.status_code == 200, form
    assert FOR_ANYONE | (FOR_MEMBERS if is_member else FOR_VISITORS) <= reached


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("page", "action"), [("/accounts/signup/",) * 2, ("/", "/play/")])
def test_a_form_sent_four_times_at_once_makes_one_account_and_logs_it_in(client, page, action):
    form, barrier = form_at(client, page, action), threading.Barrier(4)

    def send(_):
        tab = Client(enforce_csrf_checks=True)
        tab.cookies = deepcopy(client.cookies)
        barrier.wait()
        try:
            return form.send(tab).url, logged_in_nick(tab)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        [(_, nick)] = set(threads.map(send, range(4)))
    assert nick == User.objects.get().username


@pytest.mark.django_db
def test_another_browser_that_repeats_a_form_gets_no_login(client):
    form = form_at(client, "/accounts/signup/", "/accounts/signup/")
    form.send(client)
    (other := Client(enforce_csrf_checks=True)).get("/")
    form.send(other)
    assert (logged_in_nick(client) != "", logged_in_nick(other)) == (True, "")


def test_the_same_form_on_a_new_visit_acts_again(client, users):
    client.force_login(users[0])
    tables = [
        form_at(client, "/lobby/", "/play/").send(client, page_visit=visit, warned="on").url
        for visit in ("first", "first", "second")
    ]
    assert tables[0] == tables[1] != tables[2]


def test_a_refusal_of_a_refusal_still_leads_back_to_the_forms_page(client, users):
    table = seated(users[:1], private=True, rated=False)
    action = f"/lobby/guest/{table.code}/"
    form = form_at(client, table.get_absolute_url(), action)
    form.send(client, name="?")
    form.page = action
    assert form.send(client, name="!").status_code == 200
    language = {"language": "ru", "next": action}
    page = client.post("/i18n/setlang/", language, headers=AS_BROWSER, follow=True)
    assert page.request["PATH_INFO"] == table.get_absolute_url()
    assert Client().get(action, headers=AS_BROWSER).url == "/lobby/"


def test_a_form_whose_sender_hung_up_is_finished_and_its_repeat_logs_in(server):
    """A browser drops the first request when a second tap sends another."""
    visitor, url = Visitor(server.url), "/accounts/signup/"
    form = next(each for each in Page(url, visitor.open(url).text).forms() if each.action == url)
    with socket.create_connection(("127.0.0.1", server.port)) as line:
        body = urlencode(form.fields | {"email": ""})
        line.sendall(
            f"POST {url} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {len(body)}\r\n"
            f"Cookie: csrftoken={visitor.cookies['csrftoken']}\r\n"
            f"Content-Type: {URLENCODED}\r\n\r\n{body}".encode()
        )
        # While the password is being hashed.
        time.sleep(0.1)
    eventually(User.objects.exists)
    page = visitor.post(server.url + url, body, headers={"Content-Type": URLENCODED}, timeout=60)
    assert page.url.endswith("/lobby/")
    assert User.objects.get().username in page.text
