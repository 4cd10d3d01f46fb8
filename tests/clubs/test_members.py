"""Founding a club, joining it, and who may do what."""

import pytest
from django.core.management import CommandError
from django.urls import reverse

from accounts import own_data
from accounts.models import FOREVER, User
from clubs.models import Club, Membership
from lobby.listing import load_listing
from realtime.viewers import Viewer
from tests.clubs.steps import bell, found, joined, planned, played, post, resend, table, url
from tests.support.commands import command
from tests.support.tables import logged_in, make_user, seated
from tests.tournaments import steps as hall
from tournaments.access import Role, role_of


def roles(club):
    return dict(club.memberships.values_list("user__username", "role"))


@pytest.mark.parametrize(
    "standing", [{"is_guest": True}, {"muted_until": FOREVER}, {"banned_until": FOREVER}]
)
def test_only_a_member_in_good_standing_founds_a_club(db, standing):
    browser = logged_in(make_user("Jānis", **standing))
    browser.post(reverse("clubs:new"), {"name": "Klubs", "town": "Ogre", "joining": "free"})
    assert not Club.objects.exists()


def test_founding_is_limited_and_its_texts_pass_the_filter(desk):
    club = found(desk, description="Nāc, bļaģ, spēlēt")
    assert "bļaģ" not in club.description
    assert found(desk, name="Bļaģ klubs") == club
    post(desk, "announce", club, text="bļaģ <b>")
    page = desk.get(club.get_absolute_url()).text
    assert ("bļaģ" in page, "&lt;b&gt;" in page) == (False, True)
    assert found(desk, name="Otrais") == found(desk, name="Trešais") != club


@pytest.mark.parametrize(
    ("joining", "role"), [("free", "member"), ("request", "asking"), ("link", None)]
)
def test_people_join_as_the_club_chooses_and_always_by_its_link(desk, joining, role):
    club, janis = found(desk, joining=joining), logged_in(make_user("Jānis"))
    post(janis, "join", club, key="wrong")
    assert roles(club).get("Jānis") == role
    assert club.invitation_key not in janis.get(url("members", club), follow=True).text
    post(janis, "join", club, key=club.invitation_key)
    assert roles(club)["Jānis"] == "member"


def test_a_request_is_answered_and_the_removed_stay_out(desk, owner):
    club, janis = found(desk, joining="request"), make_user("Jānis")
    post(browser := logged_in(janis), "join", club)
    assert "Jānis" in bell(owner)[0]
    post(desk, "set_role", club, janis.pk, role="member")
    assert (bell(owner), len(bell(janis))) == ([], 1)
    post(desk, "set_role", club, janis.pk, role="removed")
    post(browser, "leave", club), post(browser, "join", club, key=club.invitation_key)
    assert roles(club)["Jānis"] == "removed"
    post(desk, "set_role", club, janis.pk, role="none"), post(desk, "renew_invitation", club)
    post(browser, "join", club, key=club.invitation_key)
    assert roles(club)["Jānis"] == "asking"


def test_only_the_owner_appoints_and_hands_over(desk, club, owner):
    (second, other_desk), (janis, _) = joined(club, "Otrā", "organiser"), joined(club, "Jānis")
    before = roles(club)
    for user, role in ((janis, "organiser"), (owner, "removed"), (second, "owner")):
        post(other_desk, "set_role", club, user.pk, role=role)
    post(desk, "leave", club), post(other_desk, "delete", club)
    assert roles(club) == before
    post(desk, "set_role", club, second.pk, role="owner")
    assert roles(club) == {"Rīkotāja": "organiser", "Otrā": "owner", "Jānis": "member"}


def test_organisers_run_every_event_and_only_while_they_are_organisers(desk, club):
    second, other_desk = joined(club, "Otrā", "organiser")
    own, online = planned(other_desk, club), planned(other_desk, club, online=True)
    assert role_of(second, planned(desk, club)) is Role.ORGANISER
    post(desk, "set_role", club, second.pk, role="member")
    assert other_desk.get(hall.url("desk", own)).status_code == 404
    assert other_desk.post(hall.url("cancel", online)).status_code == 404
    desk.post(hall.url("cancel", online))
    assert hall.fresh(online).stage == "called_off"


def test_no_page_for_organisers_opens_to_anyone_else(desk, club, season):
    event = played(desk, season, "Anna,6", "Jānis,0", "Līga,-6")
    entry, (banned, _) = club.roster.first().pk, joined(club, "Liegts", "organiser")
    User.objects.filter(pk=banned.pk).update(banned_until=FOREVER)
    routes = {
        (): "settings announce delete renew_invitation roster new_real new_online"
        " evening new_season",
        (entry,): "entry merge entry_act answer_claim set_role",
        (season.pk,): "season_settings earlier_stage season_step",
        (event.code,): "event call_off",
    }
    stranger = logged_in(make_user("Svešais"))
    elsewhere = found(stranger, name="Cits")
    for browser in (joined(club, "Biedrs")[1], logged_in(banned), stranger):
        for args, some in routes.items():
            for name in some.split():
                assert browser.post(url(name, club, *args)).status_code == 403, name
        assert browser.get(url("door", event)).status_code in (403, 404)
    assert stranger.get(url("season", elsewhere, season.pk)).status_code == 404
    post(stranger, "entry_act", elsewhere, entry, do="hide")
    assert not club.roster.filter(name_hidden=True)


def test_a_correction_changes_only_what_was_changed(desk, club):
    resend(desk, url("settings", club), joining="link", listed=None)
    club = hall.fresh(club)
    assert (club.joining, club.listed, club.name) == ("link", False, "Ogres zolmaņi")
    resend(desk, url("settings", club), joining="free")
    assert hall.fresh(club).joining == "free"


def test_a_club_outlives_its_founders_account(desk, club, season, owner):
    (
        played(desk, season, "Anna,6", "Jānis,0", "Līga,-6"),
        post(desk, "announce", club, text="Sveiki"),
    )
    joined(club, "Biedrs")
    (second, _), before = joined(club, "Otrā", "organiser"), table(season)
    assert own_data.collect(owner)["clubs"]["announcements"][0]["text"] == "Sveiki"
    assert "Otrā" in desk.get(reverse("account_delete"), follow=True).text
    own_data.delete_account(owner.pk)
    assert roles(club) == {"Biedrs": "member", "Otrā": "owner"}
    assert (table(season), club.announcements.count(), len(bell(second))) == (before, 0, 1)


def test_a_club_with_nobody_left_can_be_read_and_not_taken(desk, club, season, owner):
    played(desk, season, "Anna,6", "Jānis,0", "Līga,-6")
    own_data.delete_account(owner.pk)
    page = post(logged_in(make_user("Svešais")), "join", club)
    assert ("Anna" in page.text, Membership.objects.members().count()) == (True, 0)


@pytest.mark.parametrize("is_deleted", [True, False])
def test_the_operator_gives_a_club_a_new_owner(club, owner, client, is_deleted):
    if is_deleted:
        own_data.delete_account(owner.pk)
    assert ("no-organiser" in client.get(club.get_absolute_url()).text) == is_deleted
    heir, _banned = make_user("Mantiniece"), make_user("Blēdis", banned_until=FOREVER)
    for code, nick in ((club.code, "Blēdis"), (club.code, "Neviens"), ("NOSUCH", "Mantiniece")):
        with pytest.raises(CommandError, match=r"Blēdis|Neviens|NOSUCH"):
            command("hand_over_club", code, nick)
    for _again in range(2):
        command("hand_over_club", club.code, "mantiniece")
    assert roles(club) == {"Mantiniece": "owner"} | (
        {} if is_deleted else {"Rīkotāja": "organiser"}
    )
    assert role_of(heir, planned(logged_in(heir), club)) is Role.ORGANISER
    assert "no-organiser" not in client.get(club.get_absolute_url()).text


def test_only_a_club_with_no_events_is_deleted(desk, club):
    event = planned(desk, club)
    post(desk, "delete", club)
    assert Club.objects.exists()
    post(desk, "call_off", club, event.code), post(desk, "delete", club)
    assert not Club.objects.exists()


def test_club_mates_tables_come_first_in_the_lobby(club, owner):
    stranger, (mate, _) = make_user("Svešais"), joined(club, "Biedrs")
    codes = [seated([user], start=False).code for user in (stranger, mate)]
    listing = load_listing([owner.pk, (other := make_user("Cits")).pk])
    for viewer, expected in ((owner, codes[::-1]), (other, codes)):
        assert [row.code for row in listing.regions(Viewer(viewer.pk))["open"].rows] == expected
