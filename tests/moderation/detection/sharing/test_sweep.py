from datetime import timedelta

import pytest
from django.utils import timezone

from games.bots import pool
from games.models import DealRecord, LoggedMove, Session
from moderation.detection.sharing import examinations, sweep
from moderation.detection.sharing.choices import Choice, before
from moderation.models import Action, Case, Examination
from tests.moderation.steps import decide, play_session
from tests.support.tables import (
    make_user,
    pinned_deal,
)
from tests.tournaments.steps import announced
from tournaments.models import RoundTable

WON = pinned_deal("zole ends with 91")


def meet(users, times=sweep.FEWEST_DEALS, **options):
    """One real deal, which seat 1 declares, and copies of it."""
    play_session(users, WON, **options)
    first = DealRecord.objects.latest("pk")
    moves = list(first.moves.all())
    for number in range(2, times + 1):
        first.pk, first.number = None, number
        [copy] = DealRecord.objects.bulk_create([first])
        LoggedMove.objects.bulk_create(
            LoggedMove(deal=copy, number=m.number, seat=m.seat, move=m.move, mover=m.mover)
            for m in moves
        )


def look():
    return sweep.run(timezone.now() - timedelta(days=1))


def judge_all(*cheats):
    """In the solver's stead, as if these hands knew every card. Returns the plays asked about."""
    asked = []

    def answer(job):
        deal, play, _ = job.args
        asked.append(play)
        hand = before(deal, play).turn
        return Choice(play, hand, 0.3 if hand in cheats else -0.05, 2, 0, True, 0.25), 0

    while examinations.unclaimed().exists():
        examinations.judge_next(answer)
    return asked


def test_only_those_who_meet_often_in_a_rated_game_or_a_tournament_are_examined(users):
    meet(users, sweep.FEWEST_DEALS - 1)
    meet(users, private=True, rated=False)
    look()
    assert not Examination.objects.exists()
    table = Session.objects.latest("pk").table
    RoundTable.objects.create(tournament=announced(), round=1, number=1, players=[], game=table)
    look()
    assert Examination.objects.count() == 2 * sweep.FEWEST_DEALS - 1


def test_a_deal_is_judged_once_and_only_for_a_persons_own_choices(users, now):
    meet(users)
    LoggedMove.objects.exclude(number=len(WON.bids) + 1).update(mover="stand_in")
    look()

    def fail(job):
        raise pool.PoolError

    with pytest.raises(pool.PoolError):
        examinations.judge_next(fail)
    assert judge_all() == [0] * (sweep.FEWEST_DEALS - 1)
    now.shift(examinations.CLAIM)
    assert (judge_all(), look(), judge_all()) == ([0], [], [])
    now.shift(examinations.KEPT)
    examinations.purge()
    assert not Examination.objects.exists()


def test_two_defenders_get_a_case_each_until_a_moderator_has_decided(users, desk):
    anna, _, olga = users
    meet([anna, make_user("Marta"), make_user("Pēteris")], 3)
    meet(users)
    look()
    judge_all(0, 2)
    # Not before Anna has been compared with herself in other company.
    assert (look(), examinations.unclaimed().count()) == ([], 3)
    judge_all()
    assert len(look()) == len(look()) == 1
    assert {(case.subject, case.evidence.get().accomplice) for case in Case.objects.all()} == {
        (anna, olga),
        (olga, anna),
    }
    assert not Action.objects.exists()
    page = desk.get((case := anna.cases.get()).get_absolute_url()).text
    assert "retāk nekā 1 pārim no" in page
    assert page.count('class="chosen"') == page.count(">partneris<") == 5
    decide(desk, case, "dismiss")
    assert (look(), Case.objects.count()) == ([], 2)


@pytest.mark.parametrize("company", ["the same", "changing"])
def test_a_declarers_informer_gets_a_case_only_if_the_play_shows_who(users, desk, company):
    anna, janis, _ = users
    meet(users)
    if company == "changing":
        meet([anna, janis, make_user("Marta")], 10)
    look()
    judge_all(1)
    look()
    assert {case.subject for case in Case.objects.all()} == (
        {janis, anna} if company == "changing" else {janis}
    )
    assert desk.get(janis.cases.get().get_absolute_url()).text.count('class="chosen"') == 5
    decide(desk, Case.objects.earliest("subject"), "dismiss")
    assert look() == []
