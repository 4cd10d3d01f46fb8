"""What players and moderators do, through the site's own functions."""

from django.urls import reverse

from accounts.models import User
from games import tables
from games.flow.state import Departure
from moderation.casework.actions import last_entry
from moderation.models import Action
from ratings.ledger import rating_of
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

LOST = pinned_deal("lielais ends with 30")
WON = pinned_deal("lielais ends with 91")
CONCEDED = pinned_deal("lielais concedes before a card is played")


def make_moderator(nick="Tiesnese"):
    make_user(nick)
    command("grant_moderator", nick)
    return User.objects.get(username=nick)


def fresh(user):
    return User.objects.get(pk=user.pk)


def leave(users):
    for user in users:
        tables.unseat(user.pk, Departure.LEFT)


def play_session(users, deal, times=1, **options):
    table = seated(users, deal, **options)
    for number in range(times):
        if number:
            deal_again(table, users, deal)
        play(table, users, moves_of(deal))
    for user in users:
        click(table, user, "leave")
    return table


def report(reporter, subject, offence="collusion", text=""):
    url = reverse("moderation:report", args=[subject.pk])
    form = {"offence": offence, "text": text}
    return logged_in(reporter).post(url, form, headers={"hx-request": "true"})


def decision(case, measure, **fields):
    seen = last_entry(case.subject_id)
    form = {"measure": measure, "offence": case.offence, "length": "3d", "reason": "Tā nedara."}
    return form | {"seen": seen} | fields


def decide(desk, case, measure, **fields):
    response = desk.post(case.get_absolute_url(), decision(case, measure, confirm="", **fields))
    assert response.status_code == 302
    return Action.objects.latest("pk")


def answer(desk, action, verb="undo"):
    url = reverse(f"admin:moderation_action_{verb}", args=[action.pk])
    return desk.post(url, {"reason": "Izskatīju vēlreiz."})


def any_page(user):
    return logged_in(user).get(reverse("moderation:fair_play")).text.partition("<main")[0]


def ratings(users):
    assert "No differences" in command("recalculate_ratings", "--check", "-v0")
    return [rating_of(user.pk).value for user in users]


def cheat_and_victims(users):
    cheat = users[WON.declarer]
    return cheat, *(user for user in users if user != cheat)
