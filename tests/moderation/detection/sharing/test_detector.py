import math
from statistics import fmean

import pytest

from moderation.detection.sharing import detector
from moderation.detection.sharing.choices import Choice, Solved, weigh

ANNA, JANIS, OLGA, MARTA = range(4)


def deals(count, declarer, *defenders, weights=None):
    """Each player makes one choice in each, by default as an honest one does."""
    holders = (declarer, *defenders)
    choices = [
        Choice(hand, hand, (weights or {}).get(player, -0.2), 5, 0, True, 0.2)
        for hand, player in enumerate(holders)
    ]
    return [detector.read(1, holders, declarer, choices)] * count


def numbered(played):
    return [deal._replace(id=number) for number, deal in enumerate(played, 1)]


@pytest.mark.parametrize("chosen", range(3))
def test_a_choice_that_ignores_the_layout_gains_no_weight_on_average(chosen):
    layouts = [(60, 50, 41), (30, 55, 41), (30, 30, 30), (20, 21, 70), (60, 50, 41)]
    choices = [
        weigh(Solved(0, 0, chosen, true, (*layouts[:at], *layouts[at + 1 :])))
        for at, true in enumerate(layouts)
    ]
    assert fmean(math.exp(choice.weight) for choice in choices) == pytest.approx(1, abs=0.001)
    assert fmean(choice.lead for choice in choices) == pytest.approx(0, abs=0.1)


def test_an_unlikely_card_that_works_says_more_than_the_usual_one():
    drawn = ((60, 40),) * 18 + ((40, 60),) * 2
    inspired, usual = (
        weigh(Solved(0, 0, 1, (40, 60), drawn)),
        weigh(Solved(0, 0, 0, (60, 40), drawn)),
    )
    assert inspired.weight > 1 > usual.weight > 0 > weigh(Solved(0, 0, 0, (40, 60), drawn)).weight
    assert (inspired.lead, inspired.cost, inspired.chance) == (36, 0, 0.1)


def test_honest_deals_hide_no_run_of_cheating_and_one_lucky_deal_is_no_case():
    honest = deals(100, OLGA, ANNA, JANIS)
    cheating = deals(14, OLGA, ANNA, JANIS, weights={ANNA: 0.5, JANIS: 0.5})
    found = detector.defenders(played := numbered(honest + cheating + honest), JANIS, ANNA)
    assert (found.players, len(found.deals), found.lead, found.odds) == ((ANNA, JANIS), 14, 10, 100)
    assert len({deal for deal, _ in found.telling}) == 5
    assert detector.defenders(played, ANNA, JANIS, after=105) is None
    assert detector.defenders(deals(1, OLGA, ANNA, JANIS, weights={ANNA: 50}), ANNA, JANIS) is None


@pytest.mark.parametrize(("weight", "is_found"), [(0.1, False), (0.6, True)])
def test_reading_the_play_well_beside_everyone_is_allowed_for_within_reason(weight, is_found):
    sharp = {ANNA: weight, JANIS: weight}
    together = deals(100, OLGA, ANNA, JANIS, weights=sharp)
    apart = [deal for who in sharp for deal in deals(40, OLGA, who, MARTA, weights=sharp)]
    assert detector.defenders(together, ANNA, JANIS)
    assert bool(detector.defenders(apart + together, ANNA, JANIS)) == is_found


def test_a_declarers_informer_is_named_only_if_the_play_shows_who():
    def informers(played):
        return detector.declarer(played, ANNA, {JANIS, OLGA, MARTA}).informers

    told = deals(30, ANNA, JANIS, OLGA, weights={ANNA: 0.5})
    assert informers(told) == (JANIS, OLGA)
    assert informers(told + deals(10, ANNA, JANIS, MARTA, weights={ANNA: 0.5})) == (JANIS,)
    assert informers(told + deals(20, JANIS, ANNA, OLGA, weights={ANNA: 0.5, OLGA: 0.5})) == (OLGA,)
