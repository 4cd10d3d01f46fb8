"""What each link previews with, and that it tells a stranger no secret."""

import re

import pytest
from django.contrib.staticfiles import finders
from django.test import Client
from django.urls import reverse

from accounts import own_data
from accounts.models import User
from games.access import deal_key
from games.models import DealRecord, Session
from moderation.casework import actions
from moderation.terms import Measure, Offence
from ratings.pages.sessions import sheet_url
from tests.clubs import steps as clubs
from tests.moderation.steps import WON, make_moderator, play_session
from tests.previews.steps import SITE_PICTURE, against_the_computer, fetched, shared_link, tags
from tests.support.servers import ROOT
from tests.support.tables import (
    NICKS,
    deal_again,
    logged_in,
    make_user,
    moves_of,
    pinned_deal,
    play,
    seated,
)
from tests.tournaments import steps as hall
from zolesite.previews import subjects

PROFILE = reverse("ratings:profile", args=[NICKS[WON.declarer]])


def last_deal_and_session():
    row = DealRecord.objects.filter(finished_at__isnull=False).latest("pk")
    return reverse("games:review", args=[row.pk]), sheet_url(row.session_id, with_key=False)


def pictures_of(row):
    return f"/picture/deal/{row.pk}.png", f"/picture/session/{row.session_id}.png"


def says_nothing(url, client=None):
    shown = tags(url, client)
    return (shown["og:title"], shown["og:image"]) == ("Zole", SITE_PICTURE)


def test_only_one_template_writes_a_preview():
    writers = [
        path.name
        for path in (ROOT / "templates").rglob("*.html")
        if re.search(r'property="og:|\{% preview %\}', path.read_text())
    ]
    assert sorted(writers) == ["base.html", "preview.html"]


@pytest.mark.django_db
@pytest.mark.parametrize("url", ["/", "/rules/", "/accounts/login/", "/players/nobody/"])
def test_any_other_page_has_the_sites_picture(url):
    shown = tags(url)
    assert (shown["og:image"], shown["twitter:card"]) == (SITE_PICTURE, "summary_large_image")
    assert finders.find("site/preview.png")


def test_a_profile_a_result_and_a_deal_each_have_their_own(users):
    play_session(users, WON)
    urls = (PROFILE, *last_deal_and_session())
    for url in urls:
        shown = tags(url)
        assert shown["og:url"] == f"http://testserver{url}"
        assert shared_link(url, Client()) == url
        assert (shown["og:image:width"], shown["og:image:height"]) == ("1200", "630")
        assert NICKS[WON.declarer] in shown["og:image:alt"]
        assert tags(url, logged_in(users[0])) == shown
    assert len({fetched(tags(url)["og:image"]) for url in urls}) == 3


def test_a_deal_shows_the_declarers_hand_and_a_result_the_best_first(users):
    play_session(users, WON, 2)
    deal = subjects.of_deal(DealRecord.objects.earliest("pk").pk, "").picture
    kept = {*WON.dealt[WON.declarer], *WON.talon} - {*WON.buried}
    assert (set(deal.cards), deal.title) == (kept, f"{NICKS[WON.declarer]} uzvar")
    lines = subjects.of_session(Session.objects.get(), "").picture.lines
    assert [line.figure for line in lines] == ["+8", "−4", "−4"]
    assert lines[0].name == NICKS[WON.declarer]


def test_a_session_in_play_tells_only_of_its_finished_deals(users):
    table = seated(users, WON)
    play(table, users, moves_of(WON))
    deal_again(table, users, WON)
    review, session = last_deal_and_session()
    in_play = DealRecord.objects.get(finished_at=None)
    fetched(tags(review)["og:image"])
    for client in (Client(), logged_in(users[0]), logged_in(make_moderator())):
        assert says_nothing(f"/deal/{in_play.pk}/", client)
        assert says_nothing(session, client)
        assert shared_link(session, client) is None
        for url in pictures_of(in_play):
            assert client.get(url, {"key": deal_key(in_play.pk)}).status_code == 404


def test_not_even_its_key_opens_a_deal_in_play(users, client):
    seated(users, WON)
    row = DealRecord.objects.get()
    assert client.get(f"/deal/{row.pk}/", {"key": deal_key(row.pk)}).status_code == 404


def test_a_private_table_tells_nothing_whoever_asks(users):
    play_session(users, WON, private=True)
    for client in (Client(), logged_in(users[0]), logged_in(make_moderator())):
        for url in last_deal_and_session():
            assert says_nothing(url, client)
        for url in pictures_of(DealRecord.objects.get()):
            assert client.get(url).status_code == client.get(url, {"key": "ā"}).status_code == 404


def test_a_player_shares_a_private_tables_points_but_never_its_cards(users, client):
    play_session(users, WON, private=True)
    (review, session), own = last_deal_and_session(), logged_in(users[0])
    assert shared_link(session, client) is None
    link = shared_link(session, own)
    assert tags(link)["og:url"] == f"http://testserver{link}"
    fetched(tags(link)["og:image"])
    assert 'id="session-sheet"' in client.get(link).text
    assert review not in client.get(link).text
    assert client.get(review + link.removeprefix(session)).status_code == 404

    assert shared_link(review, own) == review
    assert "tikai tā spēlētāji" in own.get(review).text
    refusal = client.get(review)
    assert (refusal.status_code, f"?next={review}" in refusal.text) == (404, True)


def test_a_deal_against_the_computer_opens_by_its_players_link(users, traveller, client):
    row = against_the_computer(users[0], traveller)
    review = reverse("games:review", args=[row.pk])
    assert shared_link(review, logged_in(make_moderator())) == review
    link = shared_link(review, logged_in(users[0]))
    assert (client.get(review).status_code, shared_link(link, client)) == (404, link)
    fetched(tags(link)["og:image"])
    own_links = re.findall(
        rf'(?:hx-get|action|href)="((?:[^"]*/{row.pk}/[^"?]*)?\?[^"]*)"', client.get(link).text
    )
    wanted = [each for each in own_links if "next=" not in each and "/session/" not in each]
    assert len(wanted) >= 5
    assert all(f"key={deal_key(row.pk)}" in each for each in wanted)

    other = against_the_computer(users[1], traveller)
    assert client.get(f"/deal/{other.pk}/", {"key": deal_key(row.pk)}).status_code == 404
    again = reverse("lobby:play_again", args=[row.pk])
    fields = {"seat": 0, "level": "easy"}
    assert client.post(again, fields).status_code == 404
    assert "/table/" in client.post(f"{again}?key={deal_key(row.pk)}", fields).url


def test_cards_that_are_played_again_get_no_key(users, traveller):
    row = against_the_computer(users[0], traveller, pinned_deal("zole ends with 91"))
    review = reverse("games:review", args=[row.pk])
    assert shared_link(review, logged_in(users[0])) == review


def decide(user, measure, **more):
    actions.decide(actions.Decision(user.pk, measure, Offence.OTHER, "x", **more), actions.OPERATOR)


@pytest.mark.django_db(transaction=True)
def test_pictures_follow_a_mark_an_annulment_a_new_nick_and_a_deletion(users, client):
    play_session(users, WON)
    winner, urls = users[WON.declarer], last_deal_and_session()
    addresses = [tags(url)["og:image"] for url in (PROFILE, *urls)]
    seen = [fetched(address) for address in addresses]

    def assert_changed(*among):
        """Also at the address that a messenger has from before."""
        for address in among:
            seen.append(fetched(address))
            assert seen.count(seen[-1]) == 1

    User.objects.filter(pk=winner.pk).update(mark="erci-8")
    assert_changed(*addresses)
    assert tags(PROFILE)["og:image"] != addresses[0]
    decide(winner, Measure.ANNUL)
    assert_changed(addresses[0])
    decide(winner, Measure.RENAME, new_nick="Zane")
    assert client.get(addresses[0]).status_code == 404
    assert_changed(*addresses[1:])
    own_data.delete_account(winner.pk)
    assert client.get("/picture/player/Zane.png").status_code == 404
    assert_changed(*addresses[1:])
    assert all("Anonīms" in tags(url)["og:image:alt"] for url in urls)


def test_a_guest_has_no_picture(db, client):
    make_user("Viesis123", is_guest=True)
    assert client.get("/picture/player/Viesis123.png").status_code == 404


def test_a_tournament_shows_its_winners_but_no_hidden_name(desk, club, season):
    planned = clubs.planned(desk, club)
    fetched(tags(planned.get_absolute_url())["og:image"])
    stage = clubs.played(desk, season, "Anna Ozola,6", "Jānis Bērziņš,0", "Līga Kalna,-6")
    url = stage.get_absolute_url()
    before = fetched(address := tags(url)["og:image"])
    assert tags(hall.url("standings", stage))["og:image"] == address
    clubs.post(desk, "entry_act", club, clubs.entry(club, "Anna Ozola").pk, do="hide")
    lines = subjects.of_tournament(hall.fresh(stage)).picture.lines
    assert [(line.place, line.name) for line in lines] == [
        (1, "Anonīms"),
        (2, "Jānis Bērziņš"),
        (3, "Līga Kalna"),
    ]
    assert before != fetched(address) == fetched(address, desk)
    assert "Anna" not in str(tags(url, desk))


def test_a_hidden_club_tells_nothing(desk, club, season):
    club.change(name='Klubs "A" & <B>')
    assert tags(club.get_absolute_url())["og:title"] == club.name
    assert tags(season.get_absolute_url())["og:title"] == f"Ziema · {club.name}"
    club.change(hidden=True)
    for url in (club.get_absolute_url(), season.get_absolute_url()):
        assert says_nothing(url)
        assert says_nothing(url, desk)
