"""Any order of commands, straight into `advance`, keeps a table's promises."""

from dataclasses import replace

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from games.engine import DECK, Action, IllegalMoveError, Move, Rules, score_sheet
from games.flow import events
from games.flow.advance import advance
from games.flow.commands import (
    Avoid,
    Intent,
    KeepSeats,
    RefusedError,
    Remove,
    Request,
    RestartClock,
    Sit,
    Timeout,
    Withdraw,
)
from games.flow.options import Options, Plan
from games.flow.state import Departure, Occupant, Stage, TableState, Unrated
from games.flow.timing import Timing
from games.tables import stored_state

PEOPLE = st.integers(1, 5)
TIMING = Timing()


class Table(RuleBasedStateMachine):
    @initialize(
        rules=st.sampled_from(Rules),
        seats=st.sampled_from([3, 4]),
        deals=st.sampled_from([None, 1, 2]),
        unrated=st.sampled_from([None, Unrated.GAP]),
        company=st.sampled_from([4, 4, 3, 2, 1]),
        with_computers=st.booleans(),
    )
    def open(self, rules, seats, deals, unrated, company, with_computers):
        seats = 4 if rules.has_rondo else seats
        options = Options(rules, seats=seats, plan=Plan(deals))
        self.state, self.now = TableState.empty(options, "0"), 0.0
        self.state = replace(self.state, ratings=replace(self.state.ratings, unrated=unrated))
        self.seated, self.finished, self.in_session = set(), [], False
        for user_id in range(1, company + 1):
            self.sit(user_id)
        if with_computers:
            self.click(1, Intent.ADD_COMPUTERS, 0)

    def send(self, command):
        before = self.state
        try:
            step = advance(before, command, self.now, f"seed {before.version}", TIMING)
        except (RefusedError, IllegalMoveError):
            return
        self.state = step.state
        assert self.state.version == before.version + (self.state is not before)
        assert self.state.seq >= before.seq
        for event in step.events:
            self.note(event)
        if before.ending and before.ending.completes_match and self.state.in_session:
            readers = {person.user_id for person in before.people if person.reads_summary}
            assert readers <= {getattr(command, "user_id", None)}, "dealt in without asking"

    def note(self, event):
        match event:
            case events.Seated() if event.occupant.is_person:
                assert event.occupant.user_id not in self.seated
                self.seated.add(event.occupant.user_id)
            case events.Unseated() if event.occupant.is_person:
                self.seated.remove(event.occupant.user_id)
            case events.SessionStarted():
                assert not self.in_session
                self.in_session, self.finished = True, []
                self.had_computers = not all(who.is_person for who in event.players)
            case events.Dealt():
                assert not self.state.queue, "dealt past a newcomer"
            case events.DealFinished():
                self.finished.append(event.deal)
            case events.Announced(news=events.News.VOIDED):
                assert self.state.ratings.unrated or self.had_computers, "a rated deal was dropped"
            case events.Lapsed():
                assert event.seat in event.deal.lineup.playing
            case events.SessionEnded():
                assert self.in_session
                self.in_session = False

    @rule(user_id=PEOPLE)
    def sit(self, user_id):
        self.send(Sit(Occupant(f"Player {user_id}", user_id)))

    @rule(user_id=PEOPLE, intent=st.sampled_from(Intent), lateness=st.sampled_from([0, 0, 1, 40]))
    def click(self, user_id, intent, lateness):
        self.send(Request(user_id, self.state.seq - lateness, intent, Move(Action.CONCEDE), "easy"))

    @rule(user_id=PEOPLE, card=st.sampled_from(DECK))
    def play_any_card(self, user_id, card):
        self.send(Request(user_id, self.state.seq, Intent.MOVE, Move(Action.PLAY, card)))

    @rule()
    def all_are_ready(self):
        for user_id in sorted(self.seated):
            self.send(Request(user_id, self.state.seq, Intent.READY))

    @precondition(lambda self: self.state.turn is not None)
    @rule(choice=st.integers(0, 7), count=st.sampled_from([1, 3, 30]))
    def move(self, choice, count):
        for _ in range(count):
            if self.state.turn is None:
                return
            moves, mover = self.state.deal.legal_moves(), self.state.occupant(self.state.turn)
            if mover.moves_by_itself:
                self.wait()
            else:
                move = moves[choice % len(moves)]
                self.send(Request(mover.user_id, self.state.seq, Intent.MOVE, move))

    @rule()
    def wait(self):
        self.now = max(self.now, self.state.due_at)
        moves = () if self.state.turn is None else self.state.deal.legal_moves()[:1]
        self.send(Timeout(self.state.seq, moves))

    @rule(user_id=PEOPLE)
    def ban(self, user_id):
        self.send(Remove(user_id, Departure.REMOVED))

    @rule(user_id=PEOPLE, other_id=PEOPLE)
    def ignore(self, user_id, other_id):
        if user_id != other_id and other_id in self.seated:
            self.send(Avoid(user_id, other_id, wanted=True))

    @rule(user_id=PEOPLE, seat=st.integers(-1, 4))
    def send_away(self, user_id, seat):
        self.send(Request(user_id, self.state.seq, Intent.SEND_AWAY, seat=seat))

    @rule(user_id=PEOPLE, other_id=PEOPLE)
    def invite(self, user_id, other_id):
        self.send(KeepSeats(user_id, (other_id,)))

    @rule(user_id=PEOPLE)
    def move_to_another_table(self, user_id):
        self.send(Withdraw(user_id))

    @rule()
    def restart(self):
        self.send(RestartClock())

    @invariant()
    def the_events_tell_who_sits_and_whether_they_play(self):
        present = (*self.state.people, *self.state.queue)
        assert self.seated == {p.user_id for p in present if not p.departure}
        assert self.in_session == self.state.in_session
        assert self.state.is_full or not self.in_session

    @invariant()
    def the_tally_is_a_recount_of_the_finished_deals(self):
        assert sum(self.state.tally.final_totals) == 0
        if self.finished:
            assert self.state.tally == score_sheet(self.finished)[1]

    @invariant()
    def a_match_never_runs_over(self):
        assert not (self.state.in_session and self.state.match_is_over)

    @invariant()
    def it_can_be_stored(self):
        state = replace(self.state, session_id=1, deal_id=1)
        assert stored_state.decode(stored_state.encode(state)) == state

    def teardown(self):
        """Left alone, every table closes."""
        for _ in range(400):
            if not hasattr(self, "state") or self.state.stage is Stage.CLOSED:
                return
            self.wait()
        raise AssertionError(f"the table never closes: {self.state}")


TestTable = Table.TestCase
TestTable.settings = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150,
    stateful_step_count=40,
    suppress_health_check=[HealthCheck.too_slow],
)
