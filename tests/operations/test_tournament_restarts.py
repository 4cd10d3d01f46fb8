"""An online tournament on two processes, either of which is killed again and again."""

import random
import time
from collections import Counter
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import WebSocketException

from games import tables
from games.flow.state import Stage
from games.models import Seat, Session, Table
from tests.support.sites import Site
from tests.support.sockets import Socket
from tests.support.tables import session_key
from tests.tournaments.steps import announced, fresh, members, recount, stored_standings

ROUNDS = 3
TIMING = {"between_rounds": 1, "recovery": 3, "summary": 0, "present": 60}


class Browsers:
    """Each keeps a page open on a server that is alive, and plays what its table offers."""

    def __init__(self, users, servers):
        self.keys = {user.pk: session_key(user) for user in users}
        self.servers, self.open, self.rng = servers, {}, random.Random(1)

    def act(self):
        codes = dict(Seat.objects.values_list("user", "table__code"))
        for user_id in self.keys:
            with suppress(OSError, WebSocketException):
                self._act(user_id, codes.get(user_id))

    def close(self):
        for _, socket in self.open.values():
            socket.close()

    def _act(self, user_id, code):
        path = f"/ws/table/{code}/" if code else "/ws/site/"
        at, socket = self.open.get(user_id, (None, None))
        if at != path or socket.connection.close_code is not None:
            if socket:
                socket.close()
            socket = Socket(self.rng.choice(self.servers), path, key=self.keys[user_id])
            self.open[user_id] = path, socket
        if code:
            state = tables.load(Table.objects.get(code=code).pk)
            if (seat := state.seat_of(user_id)) is None:
                return
            if state.turn == seat:
                move = self.rng.choice(state.deal.legal_moves())
                socket.click("move", move=str(move), seq=state.seq)
            elif state.stage is not Stage.DEAL and not state.occupant(seat).ready:
                socket.click("ready", seq=state.seq)


@pytest.fixture
def servers(postgresql, redis, tmp_path, django_db_blocker):
    site = Site(tmp_path, DATABASE_URL=postgresql.new_database(), REDIS_URL=redis.url).share_key()
    with ExitStack() as running:
        pair = [running.enter_context(site.server(TOURNAMENT_TIMING=TIMING)) for _ in range(2)]
        with django_db_blocker.unblock(), site.as_database():
            yield pair
        for server in pair:
            assert "Traceback" not in server.log, server.log


def test_no_round_is_seated_twice_and_no_result_is_lost(servers):
    users = members(14)
    browsers = Browsers(users, servers)
    browsers.act()
    tournament = announced(users, seconds=4, rounds=ROUNDS, rules="GM")
    moments, deadline = [], time.monotonic() + 300

    def kill(*victims):
        for server in victims:
            server.kill()
            server.launch()
        for server in victims:
            server.wait_until_ready()

    while (now := fresh(tournament)).is_open:
        assert time.monotonic() < deadline, moments
        rows = tournament.tables.filter(round=now.round)
        # Just drawn, with the first result in, and in the break. The first round runs undisturbed.
        moment = now.round, now.stage, rows.filter(finished=True).exists()
        if moment not in moments:
            moments.append(moment)
            if now.round == ROUNDS:
                kill(*servers)
            elif now.round > 1:
                kill(servers[len(moments) % 2])
        browsers.act()
        time.sleep(0.02)
    browsers.close()
    rows = list(tournament.tables.all())
    assert (now.stage, now.round) == ("finished", ROUNDS)
    assert Counter(pk for row in rows for pk in row.players) == dict.fromkeys(
        tournament.entrants.values_list("pk", flat=True), ROUNDS
    )
    assert Table.objects.count() == Session.objects.count() == len(rows) == 4 * ROUNDS
    assert stored_standings(tournament) == recount(tournament)
    assert not Seat.objects.exists()
