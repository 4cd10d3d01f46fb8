"""The calendar, signing up, what members are told, and a club online."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar

from clubs.events import sign_ups, telling
from clubs.models import Event, SignUp
from notifications.models import Delivery, PushChoices
from tests.clubs import steps
from tests.clubs.steps import TERMS, bell, found, in_days, joined, planned, post, resend, url
from tests.support.tables import logged_in, make_user
from tests.tournaments import steps as hall
from tournaments.files.people import Person
from tournaments.online import series
from tournaments.pages import listing
from tournaments.refusals import RefusedError
from zolesite.public_pages import SITEMAPS


def in_calendar(browser, **query):
    page = browser.get(reverse("clubs:calendar"), query)
    return [event.tournament.name for event in page.context["page"]]


def feed(address):
    return Calendar.from_ical(Client().get(address).content).walk("VEVENT")


def test_the_calendar_has_the_listed_clubs_events_by_date_and_town(desk, club, client):
    quiet = found(desk, name="Klusie", listed="")
    planned(desk, club, name="Cēsīs", days=9, town="Cēsis"), planned(desk, club, name="Ogrē")
    planned(desk, club, name="Sen", days=-2), planned(desk, quiet, name="Klusais", days=3)
    planned(desk, club, online=True, name="Tīklā", days=8)
    planned(desk, club, online=True, name="Savējiem", days=1, members_only="on")
    assert in_calendar(client) == ["Ogrē", "Tīklā", "Cēsīs"]
    assert in_calendar(desk)[:2] == ["Savējiem", "Klusais"]
    assert [in_calendar(client, town=town) for town in ("cesis", "@online")] == [
        ["Cēsīs"],
        ["Tīklā"],
    ]
    assert [one["summary"] for one in feed(reverse("clubs:feed"))] == [
        "Ogrē",
        "Tīklā",
        "Cēsīs",
        "Sen",
    ]
    assert "Klusie" not in client.get(reverse("clubs:index")).text
    assert "Savējiem" not in client.get(club.get_absolute_url()).text


def test_a_feed_follows_changes(desk, club):
    event, address = planned(desk, club, venue="Tautas nams"), url("club_feed", club)
    [first] = feed(address)
    resend(desk, url("event", club, event.code), starts_at=in_days(14), venue="Skola; 2, stāvs")
    [moved] = feed(address)
    post(desk, "call_off", club, event.code)
    [off] = feed(address)
    assert first["uid"] == moved["uid"] == off["uid"]
    assert first["sequence"] < moved["sequence"] < off["sequence"]
    assert (moved["dtstart"].dt, moved["location"]) == (
        hall.fresh(event).starts_at,
        "Skola; 2, stāvs, Ogre",
    )
    assert (moved["status"], off["status"]) == ("CONFIRMED", "CANCELLED")


def test_a_members_feed_has_what_is_for_members_until_they_leave(desk, club):
    planned(desk, club, online=True, members_only="on")
    _, browser = joined(club, "Biedrs")
    own = browser.get(club.get_absolute_url()).context["feed"].address
    assert [len(feed(one)) for one in (own, own + "x", url("club_feed", club))] == [1, 0, 0]
    post(browser, "leave", club)
    assert feed(own) == []


def test_people_sign_up_with_no_account_up_to_the_limit(desk, club, client):
    event, other = planned(desk, club, places=3), Client()
    desk.post(hall.url("admit", event), {"names": "Jānis Bērziņš"})
    for name in (
        "Anna Ozola",
        "ozola anna",
        "Līga 29123456",
        "Līga Kalna",
        "Lieks",
        "Janis Berzins",
    ):
        post(client, "sign_up", event, name=name)
    assert [one.name for one in SignUp.objects.order_by("pk")] == [
        "Anna Ozola",
        "Līga Kalna",
        "Janis Berzins",
    ]
    anna = SignUp.objects.earliest("pk")
    assert "Ozola" not in post(other, "sign_up", event, cancel=anna.pk).text
    assert "aizņemtas" in post(other, "sign_up", event, name="Māris").text
    post(client, "sign_up", event, cancel=anna.pk), post(other, "sign_up", event, name="Māris Egle")
    for one, _choices, likeliest in desk.get(url("door", event)).context["sign_ups"]:
        for visit in ("first", "again"):
            post(desk, "door", event, came=one.pk, page_visit=visit, **{f"who-{one.pk}": likeliest})
    assert steps.names(event) == ["Jānis Bērziņš", "Līga Kalna", "Māris Egle"]
    assert (club.roster.count(), SignUp.objects.count()) == (3, 0)


def test_signing_up_closes_at_the_start_and_the_names_go(desk, club, client, now):
    event, shut = planned(desk, club, days=1), planned(desk, club, takes_sign_ups="")
    post(client, "sign_up", event, name="Anna"), post(client, "sign_up", shut, name="Ilze")
    now.shift(timedelta(days=1))
    post(client, "sign_up", event, name="Līga"), sign_ups.purge()
    assert SignUp.objects.get().name == "Anna"
    now.shift(timedelta(days=8)), sign_ups.purge()
    assert not SignUp.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_the_last_places_are_given_once(desk, club):
    event, barrier = planned(desk, club, places=3).event, threading.Barrier(6)

    def sign_up(name):
        barrier.wait()
        with suppress(RefusedError):
            sign_ups.sign_up(event, Person(name), name)
        connection.close()

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(sign_up, "ABCDEF"))
    assert SignUp.objects.count() == 3


def test_members_are_told_once_of_each_turn_by_bell_and_push(desk, club, now):
    (member, _), (asking, _) = joined(club, "Biedrs"), joined(club, "Lūdzējs", "asking")
    PushChoices.objects.create(user=member, quiet_from=None).subscriptions.create(endpoint="x")

    def told():
        telling.tell_members(), telling.tell_members()
        return list(member.notifications.values_list("kind", flat=True))

    event = planned(desk, club, venue="Tautas nams")
    planned(desk, club, days=-1)
    assert (told(), Delivery.objects.count(), bell(asking)) == (["club_event"], 1, [])
    assert "Tautas nams, Ogre" in bell(member)[0]
    resend(desk, hall.url("settings", event), starts_at=in_days(3))
    assert told() == ["club_event_moved"]
    now.shift(timedelta(days=2, hours=2))
    assert told() == ["club_event_soon"]
    post(desk, "call_off", club, event.code)
    assert told() == ["club_event_off"]
    desk.post(hall.url("delete", event)), post(desk, "announce", club, text="Ņemiet groziņus!")
    assert (told(), bell(member)) == (["club_news"], ["Ogres zolmaņi: Ņemiet groziņus!"])
    post(desk, "announce", club, remove=club.announcements.get().pk)
    assert told() == []


def test_only_members_enter_a_tournament_for_members(desk, club):
    event = planned(desk, club, online=True, members_only="on")
    (member, browser), stranger = joined(club, "Biedrs"), make_user("Svešais")
    assert 'id="enter"' not in logged_in(stranger).get(event.get_absolute_url()).text
    for one in (browser, logged_in(stranger)):
        one.post(hall.url("enter", event))
    assert [one.user for one in event.entrants.all()] == [member]
    assert [
        event in listing.coming(user) for user in (club.memberships.first().user, stranger)
    ] == [1, 0]
    post(browser, "leave", club)
    assert not event.entrants.exists()


def test_an_online_event_is_moved_with_its_clock(desk, club):
    event = planned(desk, club, online=True)
    assert (
        resend(desk, url("event", club, event.code), starts_at=in_days(-1)).context["form"].errors
    )
    resend(desk, url("event", club, event.code), starts_at=in_days(2))
    moved = hall.fresh(event)
    assert moved.starts_at - moved.due_at == event.starts_at - event.due_at
    assert moved.starts_at < event.starts_at


def test_the_evening_repeats_every_week_until_it_is_stopped(desk, club, now):
    def evenings():
        return [
            timezone.localtime(one.tournament.starts_at) for one in Event.objects.order_by("pk")
        ]

    terms = TERMS | {"name": "Vakars", "weekday": 4, "members_only": "on"}
    (
        post(desk, "evening", club, time="18:00", **terms),
        post(desk, "evening", club, time="19:00", **terms),
    )
    [first] = evenings()
    tournament = Event.objects.get().tournament
    assert (first.weekday(), first.hour, tournament.public, tournament.members_only) == (
        4,
        19,
        0,
        1,
    )
    now.move_to(first + timedelta(minutes=1)), hall.direct(), series.announce_next()
    assert evenings() == [first + timedelta(weeks=1)]
    post(desk, "evening", club, stop=""), series.announce_next()
    assert evenings() == []


def test_search_engines_are_offered_only_listed_clubs(desk, club, season, client):
    quiet = found(desk, name="Klusie", listed="")
    quiet.seasons.create(name="Klusā")
    offered = [
        one.get_absolute_url() for name in ("clubs", "seasons") for one in SITEMAPS[name]().items()
    ]
    assert offered == [club.get_absolute_url(), season.get_absolute_url()]
    assert ["noindex" in client.get(one.get_absolute_url()).text for one in (club, quiet)] == [0, 1]
