from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from threading import Barrier

import pytest
import time_machine
from allauth.account.models import EmailAddress
from django.db import connection
from django.utils import timezone

from accounts.models import FOREVER, Deletion, User
from accounts.own_data import DeletionRefusedError, delete_account, resume_deletions
from games import chat, tables
from games.flow.commands import RefusedError
from games.models import ChatLine, Seat, Session, Table
from games.tables import sql
from realtime import long_work
from tests.support.commands import command
from tests.support.tables import (
    PASSWORD,
    click,
    logged_in,
    make_user,
    moves_of,
    pinned_deal,
    play,
    play_case,
    seated,
)

DEAL = pinned_deal("lielais ends with 30")
ADDRESS = "anna@example.com"


@pytest.fixture
def table(users):
    User.objects.filter(pk=users[0].pk).update(email=ADDRESS)
    EmailAddress.objects.create(user=users[0], email=ADDRESS)
    table = seated(users, DEAL)
    chat.post(table.pk, users[0].pk, "mans noslēpums")
    chat.post(None, users[1].pk, "Nāc spēlēt!")
    play(table, users, moves_of(DEAL))
    return table


def delete(user, **fields):
    return logged_in(user).post("/accounts/delete/", fields or {"password": PASSWORD})


def test_the_download_has_the_players_own_data_and_nobody_elses(users, table):
    click(table, users[0], "leave")
    response = logged_in(users[0]).get("/accounts/data/download/")
    data = response.json()
    assert response["Content-Disposition"].startswith("attachment")
    assert (data["account"]["nick"], data["account"]["email"]) == ("Anna", ADDRESS)
    assert [line["text"] for line in data["chat"]] == ["mans noslēpums"]
    assert (
        data["rating"]
        == data["rating_changes"][0]["balance"]
        == 1500 + data["sessions"][0]["points"] / 2
    )
    assert users[0].password not in response.text


def test_deletion_leaves_no_trace_and_others_history_whole(users, table):
    click(table, users[0], "leave")
    other_browser = logged_in(users[0])
    assert delete(users[0]).url == "/"
    dump = command("dumpdata")
    assert "Jānis" in dump
    for trace in ("Anna", ADDRESS, "noslēpums"):
        assert trace not in dump

    client = logged_in(users[1])
    for url in (
        "/players/Jānis/",
        f"/session/{Session.objects.get().pk}/",
        table.get_absolute_url(),
    ):
        assert f"Anonīms {users[0].pk}" in client.get(url).text
    assert client.get("/players/Anna/").status_code == 404
    assert other_browser.get("/friends/").status_code == 302
    assert click(table, users[1], "ready").occupant(1).ready
    command("recalculate_ratings", "--check", verbosity=0)


def test_deletion_waits_until_the_player_has_left_and_the_deal_is_over(users):
    table = seated(users, DEAL)
    assert "Tu vēl esi pie galda" in delete(users[0]).text
    play(table, users, moves_of(DEAL)[:6])
    tables.unseat(users[0].pk)
    assert "Tu vēl esi pie galda" in delete(users[0]).text
    assert User.objects.get(username="Anna").is_active


def test_deletion_needs_the_password_or_else_the_nick(users):
    assert delete(users[0], password="wrong").status_code == 200
    assert delete(users[0], nick="Anna").status_code == 200
    without_password = User.objects.create_user("Marta")
    assert "Tas nav tavs niks" in delete(without_password, nick="Anna").text
    assert not User.objects.filter(is_active=False).exists()
    delete(without_password, nick="marta")
    assert User.objects.get(is_active=False) == without_password


def test_a_banned_player_can_delete_the_account_but_not_the_ban(db):
    delete(make_user("Marta", banned_until=FOREVER))
    assert User.objects.get(is_active=False).is_banned


def test_guests_and_visitors_are_sent_to_log_in(db, client):
    for visitor in (client, logged_in(make_user("Viesis1234", is_guest=True))):
        for url in ("/accounts/data/", "/accounts/data/download/", "/accounts/delete/"):
            assert visitor.get(url).url.startswith("/accounts/login/")


def test_other_peoples_words_are_never_rewritten(users):
    chat.post(None, users[0].pk, "es eju gulēt")
    delete(make_user("es"))
    assert list(ChatLine.objects.values_list("typed", "shown")) == [("es eju gulēt",) * 2]


def test_a_deletion_that_is_killed_between_steps_is_finished_later(users, table, monkeypatch):
    for user in users:
        click(table, user, "leave")
    click(second := play_case(users, "lielais ends with 30"), users[0], "leave")
    swap = sql.write

    def swap_or_die(writes):
        if writes[0].table_id == second.pk:
            raise SystemExit
        return swap(writes)

    with monkeypatch.context() as patch:
        patch.setattr(long_work, "STEP_SECONDS", 0)
        patch.setattr(sql, "write", swap_or_die)
        with pytest.raises(SystemExit):
            delete_account(users[0].pk)
    assert list(Table.objects.filter(state__contains="Anna")) == [second]
    with time_machine.travel(timezone.now() + timedelta(minutes=2)):
        resume_deletions()
    assert "Anna" not in command("dumpdata")
    assert not Deletion.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_deleting_while_joining_ones_last_table_ends_in_one_or_the_other(users):
    def racing(start, work, *args):
        start.wait()
        try:
            with suppress(RefusedError, DeletionRefusedError):
                work(*args)
        finally:
            connection.close()

    for number in range(5):
        company = [make_user(f"Marta{number}"), *users[1:]]
        table = play_case(company, "lielais ends with 30")
        click(table, leaver := company[0], "leave")
        start = Barrier(2)
        with ThreadPoolExecutor(2) as threads:
            joining = threads.submit(racing, start, tables.sit_down, table.pk, leaver)
            deleting = threads.submit(racing, start, delete_account, leaver.pk)
        joining.result(), deleting.result()
        leaver.refresh_from_db()
        assert leaver.is_active == Seat.objects.filter(user=leaver).exists()
        for user in company:
            tables.unseat(user.pk)


def test_deleting_is_not_offered_to_someone_at_a_table(users):
    seated(users[:1])
    pages = [logged_in(user).get("/accounts/delete/").text for user in users[:2]]
    assert ['name="password"' in page for page in pages] == [False, True]
