"""What moderators and operators can do, and what they cannot."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.core.management import CommandError
from django.urls import reverse
from django.utils import timezone

from accounts.models import FOREVER
from games.models import Seat
from moderation import traces
from moderation.collusion.detector import Link
from moderation.models import Action, Case, Notice
from ratings.append_only import AppendOnlyError
from ratings.formula import START
from ratings.ledger import rating_of
from ratings.models import QUALIFYING_DEALS, Rating
from tests.moderation.steps import (
    LOST,
    WON,
    answer,
    any_page,
    command,
    decide,
    decision,
    fresh,
    make_moderator,
    play_session,
    report,
)
from tests.support.tables import click, logged_in, make_user, moves_of, play, seated

pytestmark = pytest.mark.usefixtures("now")


@pytest.fixture
def case(users):
    report(users[1], users[0])
    return Case.objects.get()


def ratings(users):
    assert "No differences" in command("recalculate_ratings", "--check", "-v0")
    return [rating_of(user.pk).value for user in users]


def cheat_and_victims(users):
    cheat = users[WON.declarer]
    return cheat, *(user for user in users if user != cheat)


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
    assert "atmaksāts" in any_page(victim)
    answer(desk, action)
    assert ratings(order) == before
    assert "atmaksāts" not in any_page(victim)
    assert "atmaksa ir atsaukta" in any_page(victim)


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


def test_a_moderator_cannot_see_the_cards_of_a_deal_in_progress(users, desk):
    table = seated(users, LOST, private=True)
    play(table, users, moves_of(LOST)[:-1])
    report(users[1], users[0])
    url = Case.objects.get().get_absolute_url()
    assert "data-card" not in desk.get(url).text
    deal = table.sessions.get().deals.get()
    assert desk.get(reverse("games:review", args=[deal.pk])).status_code == 404
    play(table, users, moves_of(LOST)[-1:])
    assert len(set(re.findall('data-card="(..)"', desk.get(url).text))) == 26


def test_a_moderator_cannot_see_or_act_on_their_own_case(users, moderator, desk):
    report(users[0], moderator)
    own = Case.objects.get()
    command("annul_rating", "Tiesnese", "--reason", "Par lietu")
    assert own.get_absolute_url() not in desk.get("/admin/").text
    assert desk.get(own.get_absolute_url()).status_code == 404
    assert (
        desk.post(own.get_absolute_url(), decision(own, "dismiss", confirm="")).status_code == 404
    )
    assert answer(desk, Action.objects.get()).status_code == 403
    opening = {"nick": "tiesnese", "offence": "other"}
    assert desk.post(reverse("admin:moderation_case_open"), opening).status_code == 403
    assert Action.objects.count() == 1


def test_a_moderator_cannot_read_about_their_own_case_in_the_log(users, moderator, desk):
    report(users[0], moderator)
    colleague = logged_in(make_moderator("Tiesnesis"))
    dismissal = decide(colleague, Case.objects.get(), "dismiss", reason="Anna pārspīlē")
    log = reverse("admin:moderation_action_changelist")
    for url in (log, f"{log}{dismissal.pk}/change/"):
        assert "Anna pārspīlē" in colleague.get(url).text
        assert "Anna pārspīlē" not in desk.get(url).text


def test_a_moderator_cannot_learn_a_private_tables_code(users, desk):
    table = seated(users[:1], private=True)
    shortcut = reverse(
        "admin:view_on_site", args=[ContentType.objects.get_for_model(table).pk, table.pk]
    )
    assert desk.get(shortcut).status_code == 404


@pytest.mark.parametrize("query", ["offence__regex=(", "offence__exact=%00", "evidence__text=a"])
def test_the_lists_take_only_their_own_filters(case, desk, query):
    url = reverse("admin:moderation_case_changelist")
    assert desk.get(f"{url}?{query}").status_code == 400
    for choice in re.findall(r'href="(\?(?:offence|closed_at)[^"]+)"', desk.get(url).text):
        assert desk.get(url + unescape(choice)).status_code == 200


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


def test_a_moderator_cannot_judge_their_accomplice_nor_act_while_banned(case, moderator, desk):
    url, form = case.get_absolute_url(), decision(case, "dismiss", confirm="")
    named = case.evidence.create(clue="took_points", accomplice=moderator)
    assert desk.post(url, form).status_code == 404
    named.delete()
    command("ban", "Tiesnese", "--reason", "Par lietu")
    assert desk.post(url, form).status_code == 403


def test_a_moderator_cannot_edit_scores_or_raise_permissions(case, moderator, desk):
    assert moderator.get_all_permissions() == {
        "games.view_dealrecord",
        "moderation.decide_case",
        "moderation.view_action",
        "moderation.view_case",
    }
    for model in apps.get_models():
        if admin.site.is_registered(model):
            assert model._meta.app_label not in ("games", "ratings")
            url = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
            assert desk.post(url + "add/").status_code == 403
            assert desk.post(url + "1/delete/").status_code == 403
    group = reverse("admin:auth_group_change", args=[moderator.groups.get().pk])
    assert desk.post(group, {"name": "Visi", "permissions": [1]}).status_code == 403


def test_only_moderators_get_in(case, moderator, desk):
    url, form = case.get_absolute_url(), decision(case, "ban", confirm="")
    assert logged_in(make_user("Cits", is_staff=True)).post(url, form).status_code == 403
    command("grant_moderator", "Tiesnese", "--revoke")
    assert "/admin/login/" in desk.post(url, form).url
    assert not Action.objects.exists()


def test_a_moderator_opens_a_case_by_nick(users, desk):
    url = reverse("admin:moderation_case_open")
    assert "ar tādu niku nav" in desk.post(url, {"nick": "Neviens", "offence": "other"}).text
    response = desk.post(url, {"nick": "ольга", "offence": "other"})
    assert response.url == Case.objects.get(subject=users[2]).get_absolute_url()


def test_the_log_is_append_only_even_for_a_superuser(case, desk):
    action = decide(desk, case, "warn")
    rows = Action.objects.all()
    for change in (action.save, action.delete, rows.delete, lambda: rows.update(reason="")):
        with pytest.raises(AppendOnlyError):
            change()
    owner = logged_in(make_user("Saimnieks", is_staff=True, is_superuser=True))
    log = reverse("admin:moderation_action_changelist")
    assert "Tā nedara." in owner.get(log, {"measure__exact": "warn"}).text
    assert "Tā nedara." in owner.get(f"{log}{action.pk}/change/").text
    for verb in ("change", "delete"):
        assert owner.post(f"{log}{action.pk}/{verb}/", {"post": "yes"}).status_code == 403


def test_operators_ban_and_unban_through_the_same_log(users, django_capture_on_commit_callbacks):
    anna = users[0]
    seated(users, LOST)
    with django_capture_on_commit_callbacks(execute=True):
        command("ban", "ANNA", "--for", "3d", "--reason", "Par lietu")
    assert fresh(anna).banned_until == timezone.now() + timedelta(days=3)
    assert not Seat.objects.filter(user=anna).exists()
    assert "for good" in command("ban", "Anna", "--reason", "Par lietu")
    command("unban", "Anna", "--reason", "Pietiks")
    assert not fresh(anna).is_banned
    assert not Notice.objects.filter(topic="sanction").exists()
    log = Action.objects.order_by("pk").values_list("measure", "source")
    assert list(log) == [("ban", "operator")] * 2 + [("lift", "operator")] * 2


def test_a_banned_player_is_off_the_leaderboards_until_the_ban_ends(users, client, now):
    def is_listed():
        return "Jānis" in client.get(reverse("ratings:leaders")).text

    Rating.objects.create(user=users[1], deals=QUALIFYING_DEALS, played_at=timezone.now())
    assert is_listed()
    command("ban", "Jānis", "--for", "1h", "--reason", "Par lietu")
    assert not is_listed()
    now.shift(timedelta(hours=1))
    assert is_listed()


def test_an_operators_annulment_refunds_only_for_cheating(users):
    order = cheat_and_victims(users)
    play_session(users, WON)
    before, nick = ratings(order), order[0].username
    assert "-> 1500.0" in command("annul_rating", nick, "--reason", "Lēkā", "--dry-run")
    assert ratings(order) == before
    command("annul_rating", nick, "--reason", "Lēkā")
    assert ratings(order) == [START, *before[1:]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ban", "Neviens", "--reason", "x"], "No player has the nick"),
        (["ban", "Anna"], "--reason"),
        (["ban", "Anna", "--reason", " "], "give a reason"),
        (["ban", "Anna", "--reason", "x", "--for", "0d"], "not a length"),
        (["unban", "Anna", "--reason", "x"], "is not banned"),
    ],
)
def test_a_bad_command_names_the_cause(users, arguments, message):
    with pytest.raises(CommandError, match=message):
        command(*arguments)
    assert not Action.objects.exists()
