"""The four tabs, and the pages that gather what several apps have."""

import re

import pytest
from django.urls import reverse

from accounts.models import FOREVER, User
from clubs.models import Club
from games import tables
from lobby.company import friends, invitations
from tests.clubs import steps as club
from tests.moderation.steps import WON, play_session
from tests.support.tables import PASSWORD, logged_in, make_user, seated
from tests.tournaments.steps import announced
from tournaments.online import entries
from training.challenges import actions as challenges

pytestmark = pytest.mark.django_db

HOUR = 3600


def part(page, name, tag="section"):
    """The text of the element with this id."""
    found = re.search(f'id="{name}"[^>]*>(.*?)</{tag}>', page.text, re.DOTALL)
    return " ".join(re.sub("<.*?>", " ", found[1]).split()) if found else None


def awaited(user):
    return re.findall(
        r'<a id="[^"]*" href="[^"]*">(.*?)<', logged_in(user).get("/me/waiting/").text
    )


@pytest.mark.parametrize(
    ("path", "tab"),
    [
        ("/lobby/", "/lobby/"),
        *((path, "/compete/") for path in ("/clubs/", "/daily/", "/players/Jānis/", "/sheet/")),
        *((path, "/learn/") for path in ("/rules/", "/puzzles/", "/insights/")),
        *((path, "/me/") for path in ("/players/Anna/", "/settings/", "/accounts/email/")),
        ("/terms/", None),
    ],
)
def test_a_page_marks_its_tab(users, path, tab):
    tabs = re.search('id="tabs".*?</nav>', logged_in(users[0]).get(path).text, re.DOTALL)[0]
    assert re.findall('<a href="(.*?)"', tabs) == ["/lobby/", "/compete/", "/learn/", "/me/"]
    assert re.findall('<a href="([^"]*)" aria-current', tabs) == ([tab] if tab else [])


def test_the_front_page_of_an_empty_site_invents_nothing(client):
    page = client.get("/")
    for name in ("tables-now", "coming", "winners", "week-leaders"):
        assert part(page, name) is None
    for route in ("training:go_on", "organisers", "training:today"):
        assert f'href="{reverse(route)}"' in page.text


def test_the_front_page_offers_public_tables_to_watch_and_no_private_one(client, users):
    public = seated(users)
    seated([make_user(nick) for nick in ("Zane", "Ivars", "Maija")], private=True)
    page = client.get("/")
    assert re.findall('id="watch-(.*?)"', page.text) == [public.code]
    assert "Zane" not in page.text


def test_events_of_the_site_and_of_clubs_are_one_list_by_date(client, users):
    desk = logged_in(users[0])
    ours = club.found(desk)
    club.planned(desk, ours, days=3, name="Trešais")
    club.planned(desk, ours, online=True, days=1, name="Pirmais")
    club.planned(desk, ours, online=True, days=2, name="Savējiem", members_only="on")
    announced(seconds=36 * HOUR, name="Otrais")
    announced(name="Slepenais", public=False)
    names = "Pirmais|Otrais|Trešais|Savējiem|Slepenais"
    assert re.findall(names, part(client.get("/"), "coming")) == ["Pirmais", "Otrais", "Trešais"]
    assert "Savējiem" in part(desk.get("/compete/"), "coming")


def test_winners_are_shown_only_as_far_as_their_club_and_they_allow(client, users):
    desk = logged_in(users[0])
    ours = club.found(desk)
    club.played(desk, ours.seasons.create(name="Ziema"), "Zane Egle,6", "Ivars,-2", "Maija,-4")
    assert "Zane Egle" in part(client.get("/"), "winners")
    assert "Ivars" not in client.get("/").text
    club.post(desk, "entry_act", ours, club.entry(ours, "Zane Egle").pk, do="hide")
    assert "Anonīms" in part(client.get("/"), "winners")
    for hiding in ({"listed": False}, {"listed": True, "hidden": True}):
        Club.objects.update(**hiding)
        assert part(client.get("/"), "winners") is None


def test_an_invitation_a_challenge_and_a_request_wait_until_they_are_spent(users):
    anna, janis, olga = users
    assert awaited(anna) == []
    friends.befriend(anna, janis), friends.befriend(janis, anna), friends.befriend(olga, anna)
    table = invitations.invite(janis, [anna])
    sent = challenges.send(janis, "", challenges.Terms(3, 3, True, [anna.pk]))
    invitation, challenge, request = awaited(anna)
    assert ("Jānis" in invitation, challenge) == (True, "Jānis tevi izaicina")
    assert challenge in part(logged_in(anna).get("/lobby/"), "waiting")
    browser = logged_in(anna)
    browser.post(reverse("lobby:join", args=[table.code]))
    invitations.withdraw_the_spent()
    browser.post(reverse("training:decline_challenge", args=[sent.code]))
    assert awaited(anna) == [request]
    User.objects.filter(pk=anna.pk).update(banned_until=FOREVER)
    assert awaited(anna) == []


def test_ones_own_event_waits_from_a_day_before_and_any_other_from_six_hours(users):
    anna, _, olga = users
    announced([anna], seconds=25 * HOUR, name="Parīt")
    announced(seconds=7 * HOUR, name="Vēlāk")
    announced(seconds=HOUR, name="Slepenais", public=False)
    assert awaited(anna) == []
    announced(seconds=5 * HOUR, name="Visiem")
    entries.enter(announced(seconds=23 * HOUR, name="Rīt"), anna)
    desk = logged_in(olga)
    club.planned(desk, club.found(desk), days=0.5, name="Klubā")
    assert [awaited(user) for user in users] == [["Rīt"], ["Visiem"], ["Klubā"]]


def test_one_tap_opens_a_private_table_for_friends_and_a_second_leads_back_to_it(users):
    browser = logged_in(users[0])
    first = browser.post(reverse("lobby:with_friends")).url
    table = tables.table_of(users[0].pk)
    options = tables.state_of(table).options
    assert (first, options.private, options.rated) == (table.get_absolute_url(), True, False)
    assert browser.post(reverse("lobby:with_friends")).url == first
    guest = make_user("Viesis1234", is_guest=True)
    logged_in(guest).post(reverse("lobby:with_friends"))
    assert tables.table_of(guest.pk) is None


def test_the_settings_lead_to_everything_that_a_member_can_set(users):
    page = logged_in(users[0]).get("/settings/").text
    routes = """
        account_change_password account_email mfa_activate_totp usersessions_list account_download
        account_delete lobby:choose notifications:subscribe ratings:choose_mark set_language
    """
    assert [name for name in routes.split() if f'="{reverse(name)}"' not in page] == []
    assert set(re.findall('href="#(.*?)"', page)) <= set(re.findall(' id="(.*?)"', page))


def test_without_an_account_only_the_look_can_be_set(client):
    for browser in (client, logged_in(make_user("Viesis1234", is_guest=True))):
        assert re.findall('<section id="(.*?)"', browser.get("/settings/").text) == ["look"]


def test_a_setting_that_is_saved_leads_back_to_the_settings(users):
    browser, new = logged_in(users[0]), "pīķa kalps 61"
    changed = {"oldpassword": PASSWORD, "password1": new, "password2": new}
    answers = [
        browser.post(reverse("account_change_password"), changed),
        browser.post(reverse("lobby:choose"), {"inviters": "nobody"}),
        browser.post(reverse("notifications:choose"), {"topics": ["table"]}),
        browser.get("/accounts/data/"),
        browser.get("/accounts/2fa/"),
    ]
    parts = ["", "#privacy", "#push", "#data", "#account"]
    assert [answer.url for answer in answers] == [f"/settings/{one}" for one in parts]
    assert re.search('value="nobody"[^>]* checked', browser.get("/settings/").text)


def test_the_last_session_leaves_the_lobby_and_stays_among_ones_own_things(users, now):
    play_session(users, WON, 2)
    browser = logged_in(users[0])
    assert part(browser.get("/lobby/"), "last-session")
    now.shift(4 * HOUR)
    assert part(browser.get("/lobby/"), "last-session") is None
    assert part(browser.get("/me/"), "last-session")


def test_a_game_with_the_computer_gives_way_to_a_table_for_friends(users):
    browser = logged_in(users[0])
    solo = browser.post(reverse("lobby:play_now")).url
    lobby = browser.get("/lobby/").text
    assert ('id="with-friends"' in lobby, "tava spēle ar datoru beigsies" in lobby) == (True, True)
    opened = browser.post(reverse("lobby:with_friends")).url
    assert solo != opened == tables.table_of(users[0].pk).get_absolute_url()
    assert 'id="with-friends"' not in browser.get("/lobby/").text


@pytest.mark.parametrize("route", ["lobby:with_friends", "lobby:quick"])
def test_two_tabs_that_leave_the_computer_at_once_end_at_one_table(users, monkeypatch, route):
    browser, others = logged_in(users[0]), [logged_in(users[0])]
    browser.post(reverse("lobby:play_now"))

    def other_tab_comes_between(user):
        if others:
            others.pop().post(reverse(route))

    monkeypatch.setattr("lobby.matchmaking._count_new_table", other_tab_comes_between)
    assert browser.post(reverse(route)).url == tables.table_of(users[0].pk).get_absolute_url()
