"""The operators' commands."""

from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.urls import reverse
from django.utils import timezone

from games.models import Seat
from moderation.models import Action, Notice
from ratings.formula import START
from ratings.models import QUALIFYING_DEALS, Rating
from tests.moderation.steps import (
    LOST,
    WON,
    cheat_and_victims,
    fresh,
    play_session,
    ratings,
)
from tests.support.commands import command
from tests.support.tables import seated

pytestmark = pytest.mark.usefixtures("now")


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
