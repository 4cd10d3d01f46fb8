"""A private, unrated table with no clock."""

import time

import pytest
import time_machine

from games import tables
from games.flow.options import Pace
from games.flow.state import Stage
from games.models import Incident, Seat, Session
from tests.moderation.steps import WON
from tests.support.tables import click, logged_in, moves_of, play, run_out, seated


@pytest.mark.parametrize(
    ("fields", "pace"),
    [({"private": 1}, Pace.NONE), ({"private": 1, "rated": 1}, Pace.FAST), ({}, Pace.FAST)],
)
def test_only_a_private_unrated_table_can_have_none(users, client, fields, pace):
    url = logged_in(users[0]).post("/lobby/new/", {"no_clock": 1, "pace": "fast", **fields}).url
    assert tables.state_at_own_table(users[0].pk).options.pace is pace
    assert ("Bez laika limita" in client.get(url).text) is (pace is Pace.NONE)


@pytest.mark.parametrize("made", [0, 5, len(moves_of(WON))])
def test_nobody_is_hurried_and_a_table_that_stands_still_closes_without_blame(users, made):
    with time_machine.travel(time.time(), tick=False) as traveller:
        table = seated(users, WON, private=True, rated=False, pace=Pace.NONE)
        play(table, users, moves_of(WON)[:made])
        state = tables.load(table.pk)
        assert tables.timing().clock(state) is None
        assert state.due_at == pytest.approx(time.time() + 30 * 60)
        run_out(table, traveller)
    assert tables.load(table.pk).stage is Stage.CLOSED
    assert Session.objects.get().played_deals == (made > 5)
    assert (Incident.objects.count(), Seat.objects.count()) == (0, 0)


def test_leaving_someone_who_never_moves_is_no_offence(users):
    table = seated(users, WON, private=True, rated=False, pace=Pace.NONE)
    play(table, users, moves_of(WON)[:5])
    click(table, users[0], "quit")
    assert not Incident.objects.exists()
