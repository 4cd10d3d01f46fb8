import json
import re
from datetime import UTC, datetime, timedelta
from urllib.parse import quote

import pytest
from django.contrib.auth.models import Permission
from django.core.management import CommandError
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags

from accounts.models import FOREVER, User
from games.engine import read_record, score_sheet
from games.models import DealRecord, Session
from ratings.ledger.annulment import annul
from ratings.pages import chart, leaderboards
from ratings.periods import Period
from realtime.presence import Heartbeat
from tests.ratings.steps import played, ratings_of, recalculate, set_ratings
from tests.support.commands import command
from tests.support.tables import (
    click,
    deal_again,
    logged_in,
    make_user,
    moves_of,
    pinned_deal,
    play,
    seated,
)

pytestmark = pytest.mark.django_db

PASSED, LIELAIS = (
    pinned_deal("a loss adds a personal pule and leaves the common one", n) for n in (0, 1)
)


def words(response):
    return " ".join(strip_tags(response.text.replace("><", "> <")).split())


def replayed(response, tmp_path):
    (path := tmp_path / "record.json").write_bytes(response.content)
    command("replay", str(path))
    return json.loads(response.content)["deals"]


def linked_deals(response):
    ids = re.findall(r'href="/deal/(\d+)/"', response.text)
    return [deal.number for deal in DealRecord.objects.filter(pk__in=ids)]


@pytest.mark.parametrize("language", ["lv", "en", "ru"])
def test_every_page_renders_with_one_heading_and_nothing_inline(users, settings, language):
    session = played(users, (14, -4, -10), 12)
    client = logged_in(users[0])
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = language
    for url in (
        *("/ratings/", "/ratings/about/", "/players/", "/players/Jānis/", "/lobby/"),
        *("/players/Anna/opponents/", f"/session/{session.pk}/"),
    ):
        response = client.get(url)
        assert (response.status_code, response.text.count("<h1")) == (200, 1)
        assert not re.search(r"<style| style=|<script(?! src)| on[a-z]+=", response.text)


def test_statistics_say_with_whom_and_for_how_many_points(users, client):
    played(users, (14, -4, -10), 12)
    played([make_user("Marta"), users[1], users[0]], (2, 2, -4), 3, quitter=2)
    for url in (f"/statistics/{users[0].pk}/", "/players/Anna/"):
        page = words(client.get(url))
        assert "Jānis 2 15 +10 Ольга 1 12 +14 Marta 1 3 −4" in page
        assert "Partijas 15 Punkti +10 Pabeigtas partijas 93%" in page


def test_a_profile_pages_its_sessions_and_draws_its_chart(users, client):
    sessions = [played(users, (2, -1, -1)).pk for _ in range(11)]
    page = client.get("/players/anna/?page=2").text
    assert re.findall(r'href="/session/(\d+)/"', page) == [str(sessions[0])]
    assert len(re.search(r'<polyline points="([\d., ]+)"', page)[1].split()) == 12


def test_a_long_chart_is_thinned_but_keeps_its_peak():
    ratings = [1_500_000] * 5000
    ratings[1234] = 1_599_000
    drawn = chart.draw(ratings, timezone.now(), timezone.now())
    assert [value for value, _ in drawn.gridlines] == [1500, 1520, 1540, 1560, 1580, 1600]
    assert "24.68,1.0" in drawn.points.split()
    assert len(drawn.points.split()) < 210


def test_the_rating_board_has_only_the_qualified_active_and_unbanned(users, time_machine):
    played(users, (14, -4, -10), 99)
    assert "vēl 1 reitinga partija" in words(logged_in(users[0]).get("/ratings/"))
    assert not leaderboards.by_rating()
    played(users, (2, -1, -1), 1)
    assert [leader.user for leader in leaderboards.by_rating()] == users
    User.objects.filter(pk=users[0].pk).update(banned_until=FOREVER)
    assert [leaderboards.place_of(user.rating).rank for user in users] == [None, 1, 2]
    assert not leaderboards.by_points(Period.DAY)
    time_machine.move_to(timezone.now() + timedelta(days=91))
    assert not leaderboards.by_rating()


def test_days_weeks_and_months_turn_at_midnight_in_riga(users, time_machine):
    # The first is still Sunday, 31 May in Riga, and the second is Monday, 1 June.
    played(users, (8, -4, -4), at=datetime(2026, 5, 31, 20, 59, tzinfo=UTC))
    played(users, (4, -2, -2), at=datetime(2026, 5, 31, 21, 1, tzinfo=UTC))
    played(users, (2, -1, -1), at=datetime(2026, 6, 2, 9, tzinfo=UTC))
    time_machine.move_to(datetime(2026, 6, 2, 12, tzinfo=UTC))
    assert [leaderboards.by_points(period)[0].points for period in Period] == [2, 6, 6]


def test_an_annulled_rating_is_marked(users, client):
    annul(users[0].pk, refund=False)
    assert "Reitings · anulēts 1500" in words(client.get("/players/Anna/"))
    assert "anulēts 1500" in words(client.get("/players/?q=anna"))


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("janis", ["Jānis", "a.Janis"]),
        ("JĀNIS", ["Jānis", "a.Janis"]),
        ("ольг", ["Ольга"]),
        ("%", []),
    ],
)
def test_a_player_is_found_with_or_without_diacritics(users, client, typed, found):
    make_user("a.Janis")
    make_user("Janis9", is_guest=True)
    links = re.findall(r'href="(/players/[^"]+)"', client.get("/players/", {"q": typed}).text)
    assert links == [f"/players/{quote(nick)}/" for nick in found]
    assert all(client.get(link).status_code == 200 for link in links)


def test_odd_addresses_get_a_clear_answer(users, client):
    for url in ("/players/nav/", "/players/%00/", "/session/9/", f"/statistics/{10**30}/"):
        assert client.get(url).status_code == 404
    assert "garāks par 20" in client.get("/players/", {"q": "a" * 21}).text
    assert "&lt;b&gt;" in client.get("/players/", {"q": "<b>"}).text
    assert client.get("/ratings/?page=x").status_code == 200


def test_a_record_never_has_a_secret_deal_or_a_gap(users, client, tmp_path):
    # Unrated, so that leaving voids the last deal.
    set_ratings(users, 1500, 1500, 2100)
    table = seated(users, PASSED)
    play(table, users, moves_of(PASSED))
    deal_again(table, users, LIELAIS)
    play(table, users, moves_of(LIELAIS))
    for user in users:
        click(table, user, "ready")
    url = f"/session/{Session.objects.get().pk}/"
    assert linked_deals(client.get(url)) == [2]
    assert "download" not in client.get(url).text
    assert client.get(f"{url}record/").status_code == 404

    click(table, users[0], "leave")
    moderator = make_user("Marta")
    moderator.user_permissions.add(Permission.objects.get(codename="view_dealrecord"))
    for viewer in (client, logged_in(moderator)):
        assert linked_deals(viewer.get(url)) == [1, 2]
        assert len(replayed(viewer.get(f"{url}record/"), tmp_path)) == 2


def test_a_private_tables_deals_open_only_for_its_players(users, tmp_path):
    play(seated(users, LIELAIS, private=True), users, moves_of(LIELAIS))
    url = f"/session/{Session.objects.get().pk}/"
    for stranger in (Client(), logged_in(make_user("Marta"))):
        assert "var atvērt tikai tā spēlētāji" in stranger.get(url).text
        assert stranger.get(f"{url}record/").status_code == 404
    assert len(replayed(logged_in(users[1]).get(f"{url}record/"), tmp_path)) == 1


def test_query_counts_do_not_grow_with_the_site(users):
    client = logged_in(users[0])
    urls = (
        "/lobby/",
        "/ratings/",
        "/players/Anna/",
        "/players/?q=a",
        f"/statistics/{users[0].pk}/",
    )

    def grow_and_count(newcomers):
        for number in newcomers:
            pair = [make_user(f"{name}{number}") for name in ("Marta", "Pēteris")]
            played([users[0], *pair], (-4, 2, 2), 100)
            seated(pair)
        Heartbeat().beat(frozenset(User.objects.values_list("pk", flat=True)))
        counts = []
        for url in urls:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url).status_code == 200
            counts.append(len(queries))
        return counts

    grow_and_count([0])
    assert grow_and_count([2]) == grow_and_count(range(3, 9))


def test_demo_sessions_are_real_games_that_nobody_can_log_in_to(client):
    make_user("Saimnieks", is_staff=True)
    command("demo_data", players=4, sessions=4, verbosity=0)
    players = User.objects.filter(is_staff=False)
    assert [user.has_usable_password() for user in players] == [False] * 4
    assert sum(ratings_of(players)) == pytest.approx(6000)
    assert Session.objects.count() == 4
    for session in Session.objects.all():
        deals = read_record(client.get(f"/session/{session.pk}/record/").json())
        _, tally = score_sheet(recorded.deal for recorded in deals)
        assert tally.final_totals == tuple(each.points for each in session.results.order_by("seat"))
    assert "No differences" in recalculate("--check")


@pytest.mark.parametrize(("players", "cause"), [(3, "already has players"), (2, "from 3")])
def test_demo_data_refuses_a_real_site_and_too_few_players(users, players, cause):
    with pytest.raises(CommandError, match=cause):
        command("demo_data", players=players)
    assert User.objects.count() == 3
