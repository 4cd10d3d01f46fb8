"""A profile's trophies and clubs, and who is shown which."""

from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from clubs.seasons import showcase
from tests.clubs.steps import claimed, joined, played, post
from tests.support.tables import logged_in, make_user
from tournaments.models import Tournament

FIRST = "Anna Ozola,6", "Jānis Bērziņš,0", "Līga Kalna,-6"
SECOND = "Jānis Bērziņš,9", "Anna Ozola,1", "Līga Kalna,-10"


def profile(user, browser=None):
    return (browser or Client()).get(reverse("ratings:profile", args=[user.username])).text


def placed(user, place, **terms):
    tournament = Tournament.objects.create(starts_at=timezone.now(), online=True, **terms)
    tournament.entrants.create(user=user, place=place)
    return tournament


def test_cups_are_for_seasons_and_the_first_three_places_anywhere(desk, club, season):
    played(desk, season, *FIRST), played(desk, season, *SECOND), played(desk, season, *FIRST)
    post(desk, "season_step", club, season.pk, do="finish")
    user, _ = claimed(desk, club, "Anna Ozola", "Dūzis")
    placed(user, 3, name="Trešā"), placed(user, 4, name="Ceturtā")
    won = showcase.of(User.objects.get(pk=user.pk))
    assert won.cups == (3, 1, 1)
    assert [one.place for one in won.podiums] == [1, 1, 2, 3]
    assert won.podiums[0].at > won.podiums[1].at
    assert profile(user).count('class="trophy"') == 5
    club.change(hidden=True)
    assert showcase.of(User.objects.get(pk=user.pk)).cups == (0, 0, 1)


def test_a_cup_gives_away_no_link(desk, club, season):
    stage = played(desk, season, *FIRST)
    user, own = claimed(desk, club, "Anna Ozola", "Dūzis")
    online = placed(user, 1, name="Slepenais", public=False)
    club.change(listed=False)
    for secret in (online.code, online.name, stage.code):
        assert (secret in profile(user), secret in profile(user, own)) == (False, True)
    assert club.code not in profile(user)


def test_a_club_is_shown_only_to_those_who_could_learn_of_it_there(owner, desk, club, season):
    member, own = joined(club, "Biedrs")
    asker, asking = joined(club, "Lūdzējs", "asking")

    def seen_by(user):
        browsers = (Client(), logged_in(make_user(f"Svešs{User.objects.count()}")), asking, desk)
        return [club.get_absolute_url() in profile(user, browser) for browser in browsers]

    assert (seen_by(owner), seen_by(asker)) == ([True] * 4, [False] * 4)
    assert seen_by(member) == [False, False, False, True]
    assert "Šo redz tikai kluba biedri" in profile(member, own)
    club.roster.create(name="Anna Ozola", user=member)
    assert seen_by(member) == [True] * 4
    club.roster.update(name_hidden=True)
    assert seen_by(member) == [False, False, False, True]
    club.change(listed=False)
    assert seen_by(owner) == [False, False, False, True]
    club.change(hidden=True)
    assert seen_by(owner) == [False] * 4


def test_a_new_player_is_shown_the_way_to_both(owner, desk):
    for way in (">Atrast turnīru<", ">Atrast klubu<"):
        assert (way in profile(owner, desk), way in profile(owner)) == (True, False)
