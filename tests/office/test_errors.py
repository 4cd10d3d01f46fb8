import logging
from datetime import timedelta

import pytest
from django.test import Client

from office.errors import keeping
from office.errors.catching import catcher
from office.models import Error
from zolesite import views


@pytest.fixture
def fail(monkeypatch, db):
    """Has a page fail, with secrets in its address, its cookies and its exception."""

    def rules_figures():
        hand = "SECRET-QC"
        raise KeyError(hand)

    def fail(times=1):
        browser = Client(raise_request_exception=False, headers={"Cookie": "key=SECRET"})
        for _ in range(times):
            assert browser.get("/rules/?key=SECRET").status_code == 500
        keeping.store(catcher().take())

    monkeypatch.setattr(views, "rules_figures", rules_figures)
    catcher().take()
    return fail


def test_errors_are_grouped_and_hold_no_value(fail, office, named, mailoutbox):
    logging.getLogger("games.tables").error("Table %s is set aside: %s", "SECRET", "SECRET")
    logging.getLogger("daphne").error("A library's own words: SECRET")
    Client().get("/", headers={"Host": "a-visitors.fault"})
    fail(2), fail()
    assert dict(Error.objects.values_list("title", "count")) == {
        "KeyError: /rules/": 3,
        "Table … is set aside: …": 1,
        "daphne": 1,
    }
    keeping.mail_the_owner()
    (letter,) = mailoutbox
    assert letter.to == [named.email]
    page = office.get(f"/admin/office/error/{Error.objects.get(count=3).pk}/change/").text
    assert "rules_figures" in page
    assert "rules_figures" in letter.body
    assert "KeyError: /rules/" in office.get("/admin/").text
    assert "SECRET" not in f"{letter.message()} {list(Error.objects.values())}"


def test_the_owner_gets_one_letter_an_hour_and_only_with_news(now, fail, named, mailoutbox):
    sent = []
    for minutes, fails in [(0, True), (59, True), (2, False), (120, False)]:
        now.shift(timedelta(minutes=minutes))
        if fails:
            fail()
        keeping.mail_the_owner()
        sent.append(len(mailoutbox))
    assert sent == [1, 1, 2, 2]
    now.shift(keeping.KEPT)
    keeping.forget_old()
    assert not Error.objects.exists()
