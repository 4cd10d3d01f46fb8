"""What a moderator cannot see or do."""

import re
from html import unescape

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.urls import reverse

from moderation.models import Action, Case
from ratings.append_only import AppendOnlyError
from tests.moderation.steps import (
    LOST,
    answer,
    decide,
    decision,
    make_moderator,
    report,
)
from tests.support.commands import command
from tests.support.tables import logged_in, make_user, moves_of, play, seated

pytestmark = pytest.mark.usefixtures("now")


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
    group = f"/admin/auth/group/{moderator.groups.get().pk}/change/"
    assert desk.post(group, {"name": "Visi", "permissions": [1]}).status_code == 404


def test_only_moderators_get_in(case, moderator, desk):
    url, form = case.get_absolute_url(), decision(case, "ban", confirm="")
    assert logged_in(make_user("Cits", is_staff=True)).post(url, form).status_code == 403
    command("grant_moderator", "Tiesnese", "--revoke")
    assert "/admin/login/" in desk.post(url, form).url
    assert not Action.objects.exists()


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
