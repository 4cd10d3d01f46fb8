"""Many tables with random moves, drops, repeats, timeouts and leavers."""

import random
from collections import Counter
from contextlib import suppress

import pytest
import time_machine
from django.utils import timezone

from games import tables
from games.engine import (
    DECK,
    Action,
    IllegalMoveError,
    Move,
    Phase,
    read_record,
    score_sheet,
)
from games.engine.rules import MAZA_ZOLE_STAKES
from games.flow.commands import Intent, RefusedError, Request
from games.flow.options import Options, Plan
from games.flow.state import Stage
from games.models import Incident, LoggedMove, Seat, Session, Table
from games.tables import absence, outages
from tests.support.cards import rules_for
from tests.support.commands import command
from tests.support.tables import make_user, run_out

PEOPLE = 14
STEPS_PER_SEAT = 840


class Crowd:
    def __init__(self, seed, seats, traveller):
        self.rng, self.seats, self.traveller = random.Random(seed), seats, traveller
        self.people = [make_user(f"spēlētājs{chr(ord('m') + n)}") for n in range(PEOPLE)]
        self.dropped, self.sent = set(), []

    def step(self):
        rng = self.rng
        self.traveller.shift(rng.random())
        person = rng.choice(self.people)
        table = tables.table_of(person.pk)
        with suppress(RefusedError, IllegalMoveError):
            if rng.random() < 0.01:
                self.dropped ^= {person.pk}
            elif rng.random() < 0.002:
                outages.restart_clocks()
            elif rng.random() < 0.05 and self.sent:
                tables.act(*rng.choice(self.sent[-20:]))
            elif table is None:
                self.find_seat(person)
            else:
                self.act_at(table, tables.load(table.pk), person)

    def find_seat(self, person):
        self.dropped.discard(person.pk)
        waiting = list(Table.objects.filter(stage=Stage.WAITING).order_by("pk"))
        if waiting and self.rng.random() < 0.8:
            tables.sit_down(self.rng.choice(waiting).pk, person)
        else:
            rules, plan = self.rng.choice(rules_for(self.seats)), Plan(self.rng.choice([None, 2]))
            stakes = self.rng.choice(MAZA_ZOLE_STAKES[: 1 if rules.has_rondo else None])
            tables.open_table(person, Options(rules, seats=self.seats, maza_zole=stakes, plan=plan))

    def act_at(self, table, state, person):
        rng, chance = self.rng, self.rng.random()
        if chance < 0.02:
            self.send(table, person.pk, state, rng.choice(["leave", "quit", "quit", "last_deal"]))
        elif chance < 0.08:
            self.send(table, person.pk, state, rng.choice(["back", "stay", "add_computers"]))
        elif chance < 0.12:
            wild = rng.choice([Move(Action.PLAY, rng.choice(DECK)), Move(Action.CONCEDE)])
            self.send(table, person.pk, state, "move", wild)
        elif state.turn is None:
            if state.is_full and chance < 0.3:
                run_out(table, self.traveller)
            else:
                self.send(table, person.pk, state, "ready")
        elif (mover := state.occupant(state.turn)).moves_by_itself or mover.user_id in self.dropped:
            run_out(table, self.traveller)
        else:
            passes = state.deal.phase is Phase.BIDDING and rng.random() < 0.6
            move = Move(Action.BID, "pass") if passes else rng.choice(state.deal.legal_moves())
            self.send(table, mover.user_id, state, "move", move)

    def send(self, table, user_id, state, intent, move=None):
        self.sent.append((table.pk, Request(user_id, state.seq, Intent(intent), move, "basic")))
        tables.act(*self.sent[-1])


def walk_away(table, traveller):
    if run_out(table, traveller).awaited:
        traveller.shift(30)
        absence.unseat_the_absent()
    return tables.load(table.pk)


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "seats"), [(1, 3), (2, 4)])
def test_every_table_closes_and_every_score_equals_a_replay_of_its_log(db, seed, seats):
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        crowd = Crowd(seed, seats, traveller)
        for _ in range(STEPS_PER_SEAT * seats):
            crowd.step()
        # Then everybody walks away.
        for table in Table.objects.exclude(stage=Stage.CLOSED):
            assert any(walk_away(table, traveller).stage is Stage.CLOSED for _ in range(200))
    assert not Seat.objects.exists()
    assert not Session.objects.filter(ended_at=None).exists()

    seen = Counter()
    for session in Session.objects.all():
        rows = list(session.deals.exclude(finished_at=None))
        replayed = []
        for row in rows:
            deal = row.restore().deal.as_dealt
            for logged in row.moves.all():
                deal = deal.after(deal.lineup.hand_of(logged.seat), Move.parse(logged.move))
            replayed.append(deal)
            seen[deal.contract] += 1
        results, tally = score_sheet(replayed, seats)
        assert [list(result.scores) for result in results] == [row.scores for row in rows]
        assert [player.points for player in session.participants.all()] == list(tally.final_totals)
        assert session.played_deals == tally.played
        assert session.completed == (tally.deals == session.planned_deals)
        record = {"format": 2, "rules": session.rules, "seats": seats}
        record |= {"format": 3} if session.rules == "R" else {"maza_zole": list(session.maza_zole)}
        record["deals"] = [row.record for row in rows]
        assert [recorded.deal for recorded in read_record(record)] == replayed

    assert "No differences" in command("recalculate_ratings", "--check", "-v0")
    assert Session.objects.filter(completed=True).exists()
    assert len(seen) == (6 if seats == 4 else 5)
    assert seen.total() > 50
    assert set(Incident.objects.values_list("lapse", flat=True)) >= {"miss", "quit"}
    assert LoggedMove.objects.values("mover").order_by().distinct().count() == 4
