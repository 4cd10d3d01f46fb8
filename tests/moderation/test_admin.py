"""Deciding cases in the admin, and undoing that."""

import re
from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.urls import reverse
from django.utils import timezone

from accounts.models import FOREVER
from moderation.detection import traces
from moderation.detection.collusion.detector import Link
from moderation.models import Action, Case
from ratings.formula import START
from ratings.ledger import rating_of
from tests.moderation.steps import (
    WON,
    answer,
    any_page,
    cheat_and_victims,
    decide,
    decision,
    fresh,
    play_session,
    ratings,
    report,
)
from tests.support.commands import command
from tests.support.tables import click, make_user, moves_of, play, seated

pytestmark = pytest.mark.usefixtures("now")


def test_the_admin_opens_on_the_queue_worst_first(users, desk):
    anna, janis, olga = users
    report(olga, anna, "stalling")
    report(olga, janis, "collusion")
    report(anna, olga, "quitting")
    assert re.findall(r"<strong>(\w+)</strong> \w", desk.get("/admin/").text)[-3:] == [
        "Jānis",
        "Ольга",
        "Anna",
    ]
    found = desk.get(reverse("admin:moderation_case_changelist"), {"q": "JANIS"})
    assert [each.subject for each in found.context["cl"].result_list] == [janis]


@pytest.mark.parametrize("measure", ["dismiss", "warn", "mute", "ban", "annul", "ban_annul"])
def test_each_measure_needs_a_reason_and_a_confirmation_and_can_be_undone(case, desk, measure):
    def state():
        user = fresh(case.subject)
        return user.is_banned, user.is_muted, rating_of(user.pk).annulled

    url = case.get_absolute_url()
    assert "errorlist" in desk.post(url, decision(case, measure, reason=" ", confirm="")).text
    assert 'name="confirm"' in desk.post(url, decision(case, measure)).text
    assert not Action.objects.exists()
    action = decide(desk, case, measure)
    assert state() == ("ban" in measure, measure == "mute", "annul" in measure)
    assert Case.objects.get().closed_at
    answer(desk, action)
    assert state() == (False, False, False)
    assert (Case.objects.get().closed_at is None) == (measure == "dismiss")
    log = Action.objects.order_by("pk").values_list("measure", "moderator__username")
    assert list(log) == [(measure, "Tiesnese"), ("undo", "Tiesnese")]


def test_a_confirmation_sent_twice_acts_once(case, desk):
    form = decision(case, "warn", confirm="")
    desk.post(case.get_absolute_url(), form)
    assert "pieņemts cits lēmums" in desk.post(case.get_absolute_url(), form).text
    assert Action.objects.count() == 1


def test_undoing_a_dismissal_joins_a_newer_case(users, case, desk):
    dismissal = decide(desk, case, "dismiss")
    report(users[2], users[0])
    answer(desk, dismissal)
    assert Case.objects.get(closed_at=None).evidence.count() == 2


def test_of_two_bans_the_longer_holds(case, desk):
    permanent = decide(desk, case, "ban", length="permanent")
    decide(desk, case, "ban", length="1h")
    assert fresh(case.subject).banned_until == FOREVER
    answer(desk, permanent)
    assert fresh(case.subject).banned_until == timezone.now() + timedelta(hours=1)


def test_an_annulment_does_what_it_showed_and_refunds_no_accomplice(users, desk):
    cheat, victim, puppet = order = cheat_and_victims(users)
    play_session(users, WON, 3)
    for user in (cheat, puppet):
        traces.note(user.pk, Link.BROWSER, "one browser")
    before = ratings(order)
    report(victim, cheat)
    case = Case.objects.get()
    effect = desk.post(case.get_absolute_url(), decision(case, "annul")).context["effect"]
    [(refunded, _, amount)] = effect.refunds
    action = decide(desk, case, "annul")
    assert (refunded, ratings(order)) == (victim.pk, [START, before[1] + amount, before[2]])
    assert "tev ir atdots" in any_page(victim)
    answer(desk, action)
    assert ratings(order) == before
    assert "tev ir atdots" not in any_page(victim)
    assert "atdotais reitings atkal ir noņemts" in any_page(victim)


def test_a_victim_hears_of_a_withdrawn_refund_only_when_it_is_withdrawn(users, desk):
    cheat, victim, _ = cheat_and_victims(users)
    play_session(users, WON)
    report(victim, cheat)
    first, second = (decide(desk, Case.objects.get(), "annul") for _ in range(2))
    refund = victim.notices.get(topic="refund").amount
    answer(desk, first)
    assert not victim.notices.filter(topic="refund_undone").exists()
    answer(desk, second)
    assert victim.notices.get(topic="refund_undone").amount == refund


def test_the_refund_of_an_interrupted_session_is_told_when_it_ends(
    users, django_capture_on_commit_callbacks
):
    cheat, victim, _ = cheat_and_victims(users)
    table = seated(users, WON)
    play(table, users, moves_of(WON))
    command("annul_rating", cheat.username, "--offence", "collusion", "--reason", "Krāpšanās")
    with django_capture_on_commit_callbacks(execute=True):
        click(table, cheat, "leave")
    assert victim.notices.get(topic="refund").amount > 0


@pytest.mark.parametrize("measure", ["annul", "ban_annul"])
def test_a_guest_has_no_rating_to_annul(users, desk, measure):
    """A line in the ledger would keep the guest from ever being purged."""
    guest = make_user("Viesis1234", is_guest=True)
    report(users[0], guest)
    case = Case.objects.get()
    response = desk.post(case.get_absolute_url(), decision(case, measure, confirm=""))
    assert "Viesim nav reitinga" in response.text
    with pytest.raises(CommandError, match="guest"):
        command("annul_rating", guest.username, "--reason", "Par lietu")
    assert not guest.ledger.exists()


@pytest.mark.parametrize("is_guest", [False, True])
def test_a_case_links_to_a_profile_only_if_there_is_one(users, desk, is_guest):
    subject = make_user("Marta", is_guest=is_guest)
    report(users[0], subject)
    profile = reverse("ratings:profile", args=[subject.username])
    has_link = f'href="{profile}"' in desk.get(Case.objects.get().get_absolute_url()).text
    assert has_link == (desk.get(profile).status_code == 200) == (not is_guest)


def test_a_moderator_opens_a_case_by_nick(users, desk):
    url = reverse("admin:moderation_case_open")
    assert "ar tādu niku nav" in desk.post(url, {"nick": "Neviens", "offence": "other"}).text
    response = desk.post(url, {"nick": "ольга", "offence": "other"})
    assert response.url == Case.objects.get(subject=users[2]).get_absolute_url()


def test_a_ban_with_an_annulment_says_that_only_the_ban_ends(users, desk):
    report(users[0], users[1])
    decide(desk, Case.objects.get(), "ban_annul")
    assert "anulēšana</strong>. Liegums ir spēkā līdz" in any_page(users[1])
