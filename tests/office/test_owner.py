"""Who runs the site, where that shows, and what needs their attention."""

import json
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts.models import Owner
from games.models import Table
from office.models import Chore
from tests.accounts.steps import sign_up
from tests.support.tables import seated
from zolesite import settings as shipped
from zolesite.models import WorkerDeath
from zolesite.operations import attention, workers

FORM = "/admin/accounts/owner/1/change/"
GB = attention.GIGABYTE


def test_the_owner_is_named_on_pages_and_in_letters(office, client, mailoutbox):
    assert "e-pasta" in office.post(FORM, {"name": "Līga", "email": "liga"}).text
    for name in ("Līga", "Biedrība <Zole>"):
        fields = {"name": name, "email": "liga@example.org", "terms_lv": "Bez <b>lamām."}
        assert office.post(FORM, fields | {"privacy_en": "Hosted in Riga."}).url == "/admin/"
    assert Owner.objects.count() == 1
    for page, times in {"/": 1, "/terms/": 2, "/privacy/": 2}.items():
        assert client.get(page).text.count("Biedrība &lt;Zole&gt;") == times
    assert "Hosted in Riga." in client.get("/privacy/").text
    assert 'href="/terms/"' in client.get("/accounts/signup/").text.partition("<footer")[0]
    sign_up(client, "Anna", email="anna@example.org")
    assert "Biedrība <Zole>, liga@example.org" in mailoutbox[0].body
    client.cookies["django_language"] = "ru"
    assert "Bez &lt;b&gt;lamām." in client.get("/terms/").text


def concerns():
    return {concern.name for concern in attention.concerns()}


def test_each_concern_comes_and_goes(now, named, users, settings, monkeypatch):
    monkeypatch.setattr(attention, "is_filling", lambda free, total: False)
    Chore.note(Chore.BACKUP)
    assert concerns() == set()
    now.shift(timedelta(days=3))
    named.delete()
    settings.EMAIL_BACKEND = shipped.EMAIL_BACKEND
    monkeypatch.setattr(attention, "is_filling", lambda free, total: True)
    WorkerDeath.objects.bulk_create(WorkerDeath() for _ in range(workers.TOO_MANY))
    Table.objects.filter(pk=seated(users).pk).update(set_aside_at=timezone.now())
    assert concerns() == {"no_owner", "no_mail", "no_backup", "disk", "workers", "tables_set_aside"}


@pytest.mark.parametrize(
    ("free", "total", "filling"), [(0.9, 5, True), (3, 40, True), (5, 40, False), (30, 900, False)]
)
def test_a_disk_is_filling(free, total, filling):
    assert attention.is_filling(free * GB, total * GB) == filling


def test_the_first_page_and_status_tell_the_same(office, capsys):
    assert FORM in office.get("/admin/").text.partition('id="attention"')[2].partition("</sec")[0]
    with pytest.raises(CommandError, match="no server"):
        call_command("status", "--json")
    assert json.loads(capsys.readouterr().out)["attention"].keys() == concerns()
