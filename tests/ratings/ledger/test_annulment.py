import random
from datetime import timedelta
from itertools import permutations

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from ratings import ledger
from ratings.ledger import refunds
from ratings.ledger.annulment import Effect, annul, preview, resume, undo
from ratings.ledger.annulment import begin as begin_annulment
from ratings.models import Annulment
from ratings.pages import leaderboards
from ratings.periods import Period
from realtime import long_work
from tests.ratings.steps import begin, finish, played, ratings_of, recalculate
from tests.support.tables import make_user


@pytest.fixture(autouse=True)
def stays_consistent(db):
    yield
    assert "No differences" in recalculate("--check")


@pytest.fixture
def cheat(users):
    played(users, (40, -10, -30), 100)
    return users[0]


def is_ranked(user):
    on_boards = {
        leaderboards.by_rating().filter(user=user).exists(),
        any(score.user == user for score in leaderboards.by_points(Period.MONTH)),
    }
    assert len(on_boards) == 1
    return on_boards.pop()


def test_the_preview_is_what_happens_and_the_undo_restores_it(users, cheat):
    paid = ((users[2].pk, "Ольга", 15_000), (users[1].pk, "Jānis", 5000))
    assert preview(cheat.pk, refund=True) == Effect(1_520_000, 1_500_000, paid, False)
    annulment = annul(cheat.pk, refund=True)
    assert annulment.refunds() == [(users[1].pk, 5000), (users[2].pk, 15_000)]
    assert ratings_of(users) == [1500] * 3
    assert not is_ranked(cheat)
    for _ in range(2):
        undo(annulment)
        assert ratings_of(users) == [1520, 1495, 1485]
    assert is_ranked(cheat)
    assert not ledger.rating_of(cheat.pk).annulled


def test_it_is_never_a_reward(users, cheat):
    assert annul(users[2].pk, refund=True).refunds() == []
    assert ratings_of(users) == [1520, 1495, 1485]


def test_the_mark_stays_until_the_player_qualifies_anew(users, cheat):
    annul(cheat.pk, refund=False)
    played(users, (2, -1, -1), 99)
    assert (ledger.rating_of(cheat.pk).annulled, is_ranked(cheat)) == (True, False)
    played(users, (2, -1, -1), 1)
    assert (ledger.rating_of(cheat.pk).annulled, is_ranked(cheat)) == (False, True)
    assert leaderboards.by_points(Period.MONTH)[0].points == 4


def test_only_what_went_to_the_cheat_in_30_days_is_refunded(users):
    played(users, (20, -10, -10), at=timezone.now() - timedelta(days=31))
    played(users, (4, 16, -20))
    gain = users[0].ledger.last().amount
    assert annul(users[0].pk, refund=True).refunds() == [(users[2].pk, gain)]


def test_accomplices_and_other_cheats_get_nothing_unless_cleared(users, cheat):
    own = annul(users[1].pk, refund=True)
    assert preview(cheat.pk, refund=True, exclude=[users[2].pk]).refunds == ()
    assert annul(cheat.pk, refund=True, exclude=[users[2].pk]).refunds() == []
    undo(own)
    assert ratings_of(users) == [1500, 1500, 1485]


def test_a_loss_is_refunded_once_and_for_as_long_as_any_annulment_stands(users, cheat):
    first, second = annul(cheat.pk, refund=True), annul(cheat.pk, refund=True)
    assert second.refunds() == []
    undo(first)
    assert ratings_of(users) == [1500] * 3
    undo(second)
    assert ratings_of(users) == [1520, 1495, 1485]
    assert len(annul(cheat.pk, refund=True).refunds()) == 2


def test_the_gain_of_a_session_in_progress_is_void_and_refunded_until_the_undo(users):
    session = begin(users)
    assert preview(users[0].pk, refund=True).voids_session
    annulment = annul(users[0].pk, refund=True)
    finish(session, (14, -4, -10), 12)
    assert ratings_of(users) == [1500] * 3
    assert users[0].ledger.last().cause == "void"
    played(users, (2, -1, -1))
    undo(annulment)
    assert ratings_of(users) == [1508, 1497.5, 1494.5]
    assert users[0].results.get(session=session).kept == 7000
    assert ledger.rating_of(users[0].pk).deals == 13


def test_an_undo_does_not_return_a_gain_forfeited_by_quitting(users):
    session = begin(users)
    annulment = annul(users[0].pk, refund=False)
    finish(session, (14, -4, -10), 12, quitter=0)
    undo(annulment)
    assert ratings_of(users) == [1500, 1498, 1495]


def test_an_undo_does_not_read_the_sessions_of_everyone_refunded(users, cheat):
    """On SQLite every table waits for it."""

    def histories_read():
        annulment = annul(cheat.pk, refund=True)
        with CaptureQueriesContext(connection) as queries:
            undo(annulment)
        return sum("games_participant" in query["sql"] for query in queries)

    with_two_victims = histories_read()
    played([cheat, make_user("Marta"), make_user("Pēteris")], (4, -2, -2))
    assert histories_read() == with_two_victims


@pytest.mark.parametrize("seed", range(3))
def test_any_order_of_play_and_decisions_adds_up_and_can_be_undone(users, seed):
    rng, people, standing, session = random.Random(seed), [*users, make_user("Marta")], [], None
    for _ in range(30):
        if (roll := rng.random()) < 0.25:
            standing.append(annul(rng.choice(people).pk, refund=rng.random() < 0.7))
        elif roll < 0.4 and standing:
            undo(standing.pop(rng.randrange(len(standing))))
        elif session:
            first, second = rng.randint(-30, 30), rng.randint(-30, 30)
            finish(session, (first, second, -first - second), 10)
            session = None
        else:
            session = begin(rng.sample(people, 3))
    assert "No differences" in recalculate("--check")
    for annulment in standing:
        undo(annulment)
    for user in people:
        won = sum(entry.amount for entry in user.ledger.filter(cause="session"))
        assert ledger.rating_of(user.pk).value == 1_500_000 + won


@pytest.mark.slow
def test_the_order_of_annulments_makes_no_difference_and_each_does_what_it_showed(users):
    people = [*users, make_user("Marta")]
    played(users, (40, -30, -10), 10)
    played(people[1:], (6, 50, -56), 10)
    played([people[0], *people[2:]], (20, -8, -12), 10)
    decisions = [
        (people[0], {"refund": True}),
        (people[0], {"refund": True, "exclude": [people[3].pk]}),
        (people[1], {"refund": True}),
        (people[2], {"refund": False}),
    ]
    outcomes = set()
    for order in permutations(decisions):
        with transaction.atomic():
            for user, terms in order:
                expected = {each.pk: ledger.rating_of(each.pk).value for each in people}
                effect = preview(user.pk, **terms)
                expected[user.pk] = effect.rating_after
                for pk, _, amount in effect.refunds:
                    expected[pk] += amount
                annul(user.pk, **terms)
                assert {pk: ledger.rating_of(pk).value for pk in expected} == expected
            outcomes.add(tuple(ratings_of(people)))
            transaction.set_rollback(True)
    assert len(outcomes) == 1


def test_an_accomplice_loses_their_refund_when_annulled_and_regains_it_when_cleared(users, cheat):
    annul(cheat.pk, refund=True)
    own = annul(users[2].pk, refund=True)
    assert ratings_of(users) == [1500, 1500, 1485]
    assert "No differences" in recalculate("--check")
    undo(own)
    assert ratings_of(users) == [1500] * 3


def test_the_preview_says_what_the_session_in_progress_will_add(users, cheat):
    session = begin(users)
    for seat, points in enumerate((14, -4, -10)):
        session.results.filter(seat=seat).update(points=points, deals=12)
    effect = preview(cheat.pk, refund=True)
    annulment = annul(cheat.pk, refund=True)
    finish(session, (14, -4, -10), 12)
    to_come = {pk: amount for pk, _, amount in effect.to_come}
    promised = {pk: amount + to_come[pk] for pk, _, amount in effect.refunds}
    assert dict(annulment.refunds()) == promised


def test_a_refund_that_would_read_as_nothing_is_paid_but_not_shown(users, client):
    played([users[1], make_user("Marta"), make_user("Pēteris")], (20, -10, -10))
    played(users, (4, 0, -4))
    assert [nick for _, nick, _ in preview(users[0].pk, refund=True).refunds] == ["Ольга"]
    assert dict(annul(users[0].pk, refund=True).refunds())[users[1].pk] == 10
    assert not client.get("/players/Jānis/").context["adjustments"]


def test_an_annulment_or_undoing_that_is_killed_between_steps_is_finished_later(
    users, cheat, monkeypatch
):
    adjust = refunds.adjust

    def adjust_or_die(reason, adjustment, rating):
        adjust(reason, adjustment, rating)
        if adjustment.user_id == users[2].pk:
            raise SystemExit

    for work, half, whole in (
        (lambda: annul(cheat.pk, refund=True), [1500, 1500, 1485], [1500] * 3),
        (lambda: undo(Annulment.objects.get()), [1520, 1495, 1500], [1520, 1495, 1485]),
    ):
        with monkeypatch.context() as patch:
            patch.setattr(long_work, "STEP_SECONDS", 0)
            patch.setattr(refunds, "adjust", adjust_or_die)
            with pytest.raises(SystemExit):
                work()
        assert ratings_of(users) == half
        resume()
        assert ratings_of(users) == whole
        assert not Annulment.objects.get().pending


def test_two_processes_that_carry_out_one_annulment_pay_once(users, cheat):
    annulment = begin_annulment(cheat.pk, refund=True)
    stale = refunds.outstanding(annulment)
    resume()
    for adjustment in stale:
        refunds.adjust(annulment, adjustment, ledger.rating_of(adjustment.user_id))
    assert (ratings_of(users), annulment.claims.count()) == ([1500] * 3, 2)
