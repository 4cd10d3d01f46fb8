"""Reports, ignoring, notices and appeals, as players use them."""

import json
import re
from datetime import timedelta

import pytest
from django.template.loader import render_to_string
from django.urls import reverse

from accounts.own_data import collect, delete_account
from games import chat
from games.flow.commands import RefusedError
from games.models import DealRecord
from games.tables import housekeeping
from moderation.casework import complaints
from moderation.models import Action, Appeal, Case, Evidence, Notice, Quote
from tests.moderation.steps import LOST, answer, any_page, decide, report
from tests.support.commands import command
from tests.support.tables import logged_in, make_user, seated

pytestmark = pytest.mark.usefixtures("now")


@pytest.fixture
def ban(users):
    command("ban", "anna", "--for", "3d", "--reason", "<b>Rupjības</b>")
    return Action.objects.get()


def appeal(user, action, text="Tas bija brālis."):
    return logged_in(user).post(reverse("moderation:appeal", args=[action.pk]), {"text": text})


def test_reports_merge_and_bring_the_deal_and_the_chat(users, desk):
    anna, janis, olga = users
    chat.post(seated(users, LOST).pk, anna.pk, "Jūs abi neprotat spēlēt")
    report(janis, anna, "swearing")
    first = Case.objects.get().severity
    report(janis, anna, "swearing")
    assert Case.objects.get().severity == first
    assert "Paldies" in report(olga, anna, "swearing").text
    case = Case.objects.get()
    assert case.severity > first
    assert {each.deal for each in case.evidence.all()} == {DealRecord.objects.get()}
    assert case.quotes.get().typed == "Jūs abi neprotat spēlēt"

    decide(desk, case, "warn")
    assert any_page(janis).count("spēlētājam Anna ir piemērots sods") == 1
    assert "Jānis" not in any_page(anna)


def test_a_dismissal_is_told_to_nobody(users, desk):
    report(users[1], users[0])
    decide(desk, Case.objects.get(), "dismiss")
    assert not Notice.objects.exists()


def test_a_refused_report_says_why_and_keeps_the_text(users):
    anna, janis, _ = users
    assert "Par sevi" in report(anna, anna).text
    assert "errorlist" in report(janis, anna, "appeal").text
    assert "1000" in report(janis, anna, text="a" * 1001).text
    report(make_user("Viesis1234", is_guest=True), anna)
    assert not Case.objects.exists()
    for _ in range(complaints.REPORTS.count + 1):
        page = report(janis, anna, text="Mans stāsts").text
    assert "pēc stundas" in page
    assert "Mans stāsts" in page
    assert Evidence.objects.count() == complaints.REPORTS.count


def test_ignoring_keeps_two_apart_until_it_is_stopped(users):
    anna, janis, _ = users
    client, url = logged_in(anna), reverse("moderation:ignore", args=[janis.pk])
    assert "<span>Jānis</span>" in client.post(url, follow=True).text
    with pytest.raises(RefusedError):
        seated([janis, anna])
    client.post(url, {"stop": ""})
    assert not anna.ignored.exists()
    assert logged_in(janis).post(url).status_code == 404


def test_a_ban_shows_what_why_and_until_when_for_as_long_as_it_lasts(users, ban, now):
    anna, read = users[0], reverse("moderation:read_notice", args=[Notice.objects.get().pk])
    logged_in(anna).post(read)
    assert re.search(r"(?s)Liegums spēlēt.*līdz \d\d\.\d\d\.\d{4}.*&lt;b&gt;Rupj", any_page(anna))
    now.shift(timedelta(days=3))
    logged_in(users[1]).post(read)
    assert "Termiņš ir beidzies" in any_page(anna)
    logged_in(anna).post(read)
    assert "Liegums" not in any_page(anna)


def test_notices_cost_one_query(users, ban, django_assert_num_queries):
    with django_assert_num_queries(1):
        render_to_string("moderation/notices.html", {"user": users[0], "csrf_token": "x"})


@pytest.mark.parametrize(("verb", "told"), [("uphold", "Apelācija noraidīta"), ("undo", "atcelts")])
def test_a_sanction_is_appealed_once_and_answered(users, ban, desk, verb, told):
    anna = users[0]
    assert appeal(users[1], ban).status_code == 404
    assert appeal(anna, ban).status_code == 302
    case = Case.objects.get(offence="appeal", closed_at=None)
    assert "Tas bija brālis." in desk.get(case.get_absolute_url()).text
    answer(desk, ban, verb)
    assert told in any_page(anna)
    assert not Case.objects.filter(closed_at=None).exists()
    assert "tikai vienreiz" in appeal(anna, ban).text
    assert "errorlist" in answer(desk, ban, verb).text
    assert Appeal.objects.count() == 1


@pytest.mark.parametrize("language", ["lv", "en", "ru"])
def test_the_pages_render_in_every_language(users, ban, settings, language):
    client = logged_in(users[0])
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = language
    for name, args in (("fair_play", []), ("own_record", []), ("appeal", [ban.pk])):
        page = client.get(reverse(f"moderation:{name}", args=args)).text
        assert page.count("<h1") == 1
        assert ("Ban from play" in page) == (language == "en")


def test_the_fair_play_page_gives_the_ladder(client):
    page = client.get(reverse("moderation:fair_play")).text.partition('class="ladder"')[2]
    steps = re.findall(r"<li>(\d+ \w+)</li>", page)
    assert steps == ["10 minūtes", "1 stunda", "1 diena", "3 dienas"]


def test_own_data_names_no_reporter_and_deletion_leaves_only_the_evidence(users, desk):
    anna, janis, _ = users
    chat.post(None, anna.pk, "sūds")
    report(janis, anna, "swearing", "Liecība")
    appeal(anna, decide(desk, Case.objects.get(), "warn"))
    data = json.dumps(collect(anna)["moderation"], ensure_ascii=False, default=str)
    assert "Tā nedara." in data
    assert not re.search("Jānis|Liecība|Tiesnese", data)
    delete_account(anna.pk)
    assert (Appeal.objects.get().text, Action.objects.count()) == ("", 1)
    assert Quote.objects.get().typed == "sūds"


def test_a_bystanders_quoted_words_go_with_their_account(users):
    anna, janis, _ = users
    chat.post(None, janis.pk, "Labvakar!")
    chat.post(None, anna.pk, "sūds")
    assert Quote.objects.count() == 2
    delete_account(janis.pk)
    assert Quote.objects.get().author == anna


def test_a_sanctioned_guest_can_still_be_purged(users, desk, now):
    guest = make_user("Viesis1234", is_guest=True)
    report(users[0], guest)
    answer(desk, decide(desk, Case.objects.get(), "ban"))
    now.shift(housekeeping.GUESTS_KEPT * 2)
    housekeeping.purge()
    assert not Case.objects.exists()
