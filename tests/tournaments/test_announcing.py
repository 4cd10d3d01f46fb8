"""An online tournament before its start, and who may see it."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from django.contrib.auth.models import Permission
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar

from accounts.models import FOREVER, User
from tests.support.tables import logged_in, make_user, seated
from tests.tournaments.steps import (
    announced,
    begin_round,
    begun,
    direct,
    fresh,
    members,
    play_round,
    told,
    url,
)
from tournaments.models import Series, Tournament
from tournaments.online import entries, series

pytestmark = pytest.mark.usefixtures("lot", "traveller")


def form(**changes):
    start = f"{timezone.localtime() + timedelta(hours=1):%Y-%m-%dT%H:%M}"
    terms = {"name": "Kauss", "starts_at": start, "rounds": 3, "deals": 12, "minutes": 30}
    return terms | {"rules": "PM", "stakes": "6-6", "pace": "fast", "public": "on"} | changes


def test_a_member_creates_five_a_day_in_riga_time(desk, traveller):
    traveller.move_to(datetime(2027, 7, 1, 9, tzinfo=UTC))
    desk.force_login(User.objects.get())
    new = reverse("tournaments:new_online")
    assert "60 dienu" in desk.post(new, form(starts_at="2027-07-01T11:59")).text
    answers = [desk.post(new, form(starts_at="2027-07-01T20:00")) for _ in range(6)]
    assert [answer.status_code for answer in answers] == [302] * 5 + [200]
    tournament = Tournament.objects.latest("pk")
    [event] = Calendar.from_ical(desk.get(url("calendar_file", tournament)).content).events
    assert (event.start, event["summary"]) == (datetime(2027, 7, 1, 17, tzinfo=UTC), "Kauss")


@pytest.mark.parametrize(
    "standing", [{"is_guest": True}, {"banned_until": FOREVER}, {"muted_until": FOREVER}]
)
def test_only_a_member_in_good_standing_creates_one(standing):
    page = logged_in(make_user("Anna", **standing)).post(reverse("tournaments:new_online"), form())
    assert 'class="notice"' in page.text
    assert not Tournament.objects.exists()


def test_only_public_ones_are_listed_and_names_stay_text(client, users):
    announced(users[:2], name="<b>Kauss</b>")
    secret = announced(users[:1], name="Draugiem", public=False)
    stranger = logged_in(users[2])
    for page in (client.get("/"), stranger.get("/lobby/"), client.get("/tournaments/")):
        assert "&lt;b&gt;Kauss" in page.text
        assert "Anna, Jānis" in page.text
        assert secret.code not in page.text
    assert secret.code in logged_in(users[0]).get("/lobby/").text
    assert "Anna" in client.get(url("page", secret)).text


def test_entrants_are_reminded_and_those_at_a_table_are_warned(four, traveller):
    tournament = announced(four[:2])
    traveller.shift(301)
    direct()
    assert (told("soon"), told("soon_seated")) == ({"Anna", "Jānis"}, set())
    entries.enter(tournament, four[2])
    seated(four[:1])
    traveller.shift(240)
    direct()
    assert (told("soon"), told("soon_seated")) == ({"Anna", "Jānis", "Ольга"}, {"Anna"})
    assert "Tu sēdi pie cita galda" in logged_in(four[0]).get(reverse("notifications:index")).text


def test_only_its_organiser_calls_it_off_and_only_before_the_start(four, traveller):
    early = announced(four[:3], organiser=four[3])
    assert logged_in(four[0]).post(url("cancel", early)).status_code == 404
    logged_in(four[3]).post(url("cancel", early))
    late, _ = begun(four[:3], traveller, organiser=four[3])
    logged_in(four[3]).post(url("cancel", late))
    assert (fresh(early).stage, fresh(late).stage) == ("called_off", "playing")


def test_a_series_keeps_riga_time_and_leaves_no_trace_without_entrants(no_series, traveller):
    traveller.move_to(datetime(2027, 3, 27, 12, tzinfo=UTC))
    operator = make_user("Saimnieks", is_staff=True)
    operator.user_permissions.set(Permission.objects.filter(codename__endswith="_series"))
    terms = form(time="20:00", active="on")
    logged_in(operator).post(reverse("admin:tournaments_series_add"), terms)
    series.announce_next()
    first = Tournament.objects.get()
    assert first.starts_at == datetime(2027, 3, 27, 18, tzinfo=UTC)
    begin_round(first, traveller)
    series.announce_next()
    assert Tournament.objects.get().starts_at == datetime(2027, 3, 28, 17, tzinfo=UTC)
    change = reverse("admin:tournaments_series_change", args=[Series.objects.get().pk])
    logged_in(operator).post(change, terms | {"weekday": 4})
    assert Tournament.objects.get().starts_at == datetime(2027, 4, 2, 17, tzinfo=UTC)


def test_a_visitors_page_asks_for_news(users, client):
    tournament = announced(users[:1])
    stamp = client.get(url("page", tournament)).context["stamp"]
    assert client.get(url("news", tournament), {"stamp": stamp}).status_code == 204
    entries.enter(tournament, users[1])
    assert "Jānis" in client.get(url("news", tournament), {"stamp": stamp}).text


def test_a_tables_page_leads_only_entrants_to_a_private_tournament(four, traveller):
    tournament, game = begun(four[:3], traveller, public=False)
    way = reverse("tournaments:of_table", args=[game.code])
    assert way in logged_in(four[0]).get(game.get_absolute_url()).text
    assert logged_in(four[0]).get(way).url == tournament.get_absolute_url()
    assert logged_in(four[3]).get(way).status_code == 404
    assert tournament.code not in logged_in(four[3]).get(game.get_absolute_url(), follow=True).text


def test_a_private_tournaments_link_opens_its_sheets_but_no_cards(traveller, client):
    users = members(6)
    tournament, *_ = begun(users, traveller, public=False, rounds=1)
    play_round(tournament, users, traveller)
    links = re.findall(r'href="(/session/[^"]+)"', client.get(url("page", tournament)).text)
    (first, _, key), (second, _, _) = (link.partition("?") for link in links)
    sheet = client.get(links[0])
    assert 'id="session-sheet"' in sheet.text
    assert [(line.session_id, line.deal_id) for line in sheet.context["lines"]] == [(None, None)]
    assert client.get(f"{first}record/?{key}").status_code == 404
    for closed in (first, f"{first}?key=ā", f"{second}?{key}"):
        assert 'id="session-sheet"' not in client.get(closed).text
