"""What a ban holds on to, and what a cleared player is rid of."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import Deletion, User
from accounts.own_data import resume_deletions
from games import chat
from games.models import Seat
from games.tables import housekeeping
from moderation.casework import actions
from moderation.detection import traces
from moderation.models import Action, Case, Trace
from moderation.terms import Measure, Offence
from tests.accounts.steps import errors, log_in, sign_up
from tests.moderation.steps import answer, decide, fresh
from tests.support.commands import command
from tests.support.tables import PASSWORD


@pytest.fixture
def browser_of_the_banned(now, client):
    sign_up(client, "Ilze")
    now.shift(60)
    command("ban", "Ilze", "--reason", "Krāpšanās", "--for", "100d")
    return client


@pytest.mark.parametrize("way_out", ["delete", "logout"])
def test_a_new_account_in_a_banned_players_browser_opens_one_case(
    browser_of_the_banned, now, desk, way_out
):
    browser_of_the_banned.post(f"/accounts/{way_out}/", {"password": PASSWORD})
    sign_up(Client(), "Kaimiņš")
    sign_up(browser_of_the_banned, "Baiba")
    now.shift(timedelta(hours=2))
    browser_of_the_banned.post("/lobby/quick/")
    case = Case.objects.get()
    assert (case.subject.username, case.evidence.get().clue) == ("Baiba", "ban_evasion")
    page = desk.get(case.get_absolute_url()).text
    assert "spēkā liegums" in page
    assert "skatīt liegumu" in page


def new_account(browser, how):
    browser.post("/accounts/logout/")
    if how == "guest":
        browser.post(reverse("lobby:play_now"))
    else:
        sign_up(browser, how)
    return User.objects.latest("pk")


@pytest.mark.parametrize("how", ["Baiba", "guest"])
@pytest.mark.parametrize("measure", [Measure.MUTE, Measure.BAN_AND_ANNUL])
def test_a_sanction_holds_for_a_new_account_in_its_browser_until_the_undoing(
    now, client, desk, measure, how
):
    sign_up(client, "Ilze")
    culprit = User.objects.get(username="Ilze")
    given = actions.Decision(culprit.pk, measure, Offence.OTHER, "Slepens", timedelta(days=2))
    sanction = actions.decide(given, actions.OPERATOR)
    now.shift(timedelta(days=1))
    heir, neighbour = new_account(client, how), new_account(Client(), "Kaimiņš")
    assert (heir.muted_until or heir.banned_until) == sanction.until
    assert (heir.is_banned, Seat.objects.filter(user=heir).exists()) == (
        measure != Measure.MUTE,
        (measure, how) == (Measure.MUTE, "guest"),
    )
    with pytest.raises(chat.ChatRefusedError):
        chat.post(None, heir.pk, "Sveiki")
    assert not neighbour.actions.exists()
    page = client.get("/fair-play/").text
    assert "Cita konta sods šajā pašā pārlūkā" in page
    assert reverse("moderation:appeal", args=[heir.actions.get().pk]) in page
    assert "Ilze" not in page
    assert "Slepens" not in page
    answer(desk, sanction)
    chat.post(None, heir.pk, "Sveiki")
    assert "Izskatīju" not in client.get("/fair-play/me/").text
    assert not Case.objects.exists()


def test_a_relative_who_appeals_is_freed_alone(browser_of_the_banned, desk):
    relative = new_account(browser_of_the_banned, "guest")
    inherited = relative.actions.get()
    appeal = reverse("moderation:appeal", args=[inherited.pk])
    browser_of_the_banned.post(appeal, {"text": "Tā ir mana māsa."})
    page = desk.get(Case.objects.get(offence="appeal").get_absolute_url()).text
    assert reverse("admin:moderation_action_change", args=[inherited.origin_id]) in page
    answer(desk, inherited)
    sign_up(browser_of_the_banned, "Baiba")
    assert [user.is_banned for user in (fresh(relative), inherited.origin.subject)] == [False, True]


def test_an_inherited_ban_follows_its_account_and_ends_with_the_first(browser_of_the_banned):
    new_account(browser_of_the_banned, "Baiba")
    log_in(phone := Client(), "Baiba")
    assert new_account(phone, "Zane").is_banned
    command("unban", "Ilze", "--reason", "Pietiks")
    assert not any(user.is_banned for user in User.objects.all())
    assert not new_account(phone, "Marta").is_banned


def test_guests_are_purged_with_the_sanctions_that_they_inherited(browser_of_the_banned, now):
    guest = new_account(browser_of_the_banned, "guest")
    now.shift(housekeeping.GUESTS_KEPT + timedelta(days=1))
    housekeeping.purge()
    assert not User.objects.filter(pk=guest.pk).exists()
    assert Action.objects.get().subject.username == "Ilze"


def test_deleting_the_account_shakes_off_no_mute(client, now):
    sign_up(client, "Ilze")
    for _ in range(3):
        chat.post(None, User.objects.get().pk, "bļaģ")
    client.post("/accounts/delete/", {"password": PASSWORD})
    traces.purge()
    assert new_account(client, "Baiba").is_muted
    now.shift(timedelta(minutes=15))
    assert not new_account(client, "Zane").is_muted


def test_an_account_from_before_the_ban_may_share_the_browser(users, browser_of_the_banned):
    User.objects.filter(pk=users[0].pk).update(date_joined="2020-01-01T00:00Z")
    browser_of_the_banned.post("/accounts/logout/")
    log_in(browser_of_the_banned, "Anna")
    assert not Case.objects.exists()
    assert not fresh(users[0]).is_banned


def test_a_deleted_accounts_nick_and_traces_are_held_until_its_ban_ends(browser_of_the_banned, now):
    browser_of_the_banned.post("/accounts/delete/", {"password": PASSWORD})
    assert "Ilze" not in command("dumpdata")

    def after(days):
        now.shift(timedelta(days=days))
        traces.purge()
        resume_deletions()
        return Trace.objects.count(), Deletion.objects.count()

    assert after(99) == (2, 1)
    for nick in ("ILZE", "llze"):
        assert "aizņemts" in errors(sign_up(Client(), nick))
    assert after(2) == (0, 0)
    assert sign_up(Client(), "Ilze").status_code == 302


@pytest.mark.parametrize("clearing", ["dismissal", "undoing"])
def test_lines_that_a_moderator_cleared_bring_no_later_mute(users, desk, now, clearing):
    def swear(times):
        for _ in range(times):
            now.shift(20)
            chat.post(None, users[0].pk, "bļaģ")
        return fresh(users[0]).is_muted

    if clearing == "dismissal":
        swear(2)
        decide(desk, Case.objects.get(), "dismiss")
    else:
        swear(3)
        answer(desk, Action.objects.get())
    assert not swear(2)
    assert swear(1)


@pytest.mark.parametrize("lookup", ["gte", "lt", "exact"])
@pytest.mark.parametrize("moment", ["0001-01-01", "9999-12-31 23:59-12:00", "00010101", "2026-99"])
def test_a_far_off_date_in_the_filter_is_refused(desk, lookup, moment):
    response = desk.get("/admin/moderation/case/", {f"closed_at__{lookup}": moment})
    assert response.status_code in (302, 400)
