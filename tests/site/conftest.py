from contextlib import closing
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.bots import pool
from games.bots.workers import Workers
from lobby.company import friends
from moderation.casework import actions
from moderation.terms import Measure, Offence
from tests.clubs.steps import fill_a_club
from tests.moderation.steps import WON, play_session
from tests.support.explorer import explore
from tests.support.tables import make_user, seated
from tests.training.steps import make_day, stock_puzzles
from training.challenges import actions as challenges


@pytest.fixture(params=["visitor", "member"])
def tour(request, users, monkeypatch):
    """A browser, and the pages and forms that it finds on a site with something of everything."""
    # A queue with no room, so that nobody thinks.
    monkeypatch.setattr(pool, "_workers", Workers(0, 0, int))
    anna, janis, olga = users
    play_session(users, WON, 2)
    private, _ = seated([janis], private=True, rated=False), seated([olga])
    friends.befriend(janis, anna), friends.befriend(anna, olga)
    friends.befriend(marta := make_user("Marta"), anna), friends.befriend(anna, marta)
    mute = actions.Decision(anna.pk, Measure.MUTE, Offence.SWEARING, "Rupji.", timedelta(days=1))
    actions.decide(mute, actions.OPERATOR)
    make_day(), make_day(timezone.localdate() - timedelta(days=2)), stock_puzzles("lead")
    sent = challenges.send(olga, "", challenges.Terms(3, 3, True, [anna.pk]))
    fill_a_club(anna, janis, olga)
    User.objects.filter(pk=anna.pk).update(is_staff=True, is_superuser=True, muted_until=None)
    client = Client(enforce_csrf_checks=True)
    if request.param == "member":
        client.force_login(anna)
    # Closing it undoes what a test that failed on the way had sent.
    with closing(
        explore(client, "/", private.get_absolute_url(), sent.get_absolute_url(), "/admin/")
    ) as found:
        yield client, found
