from dataclasses import replace

import pytest

from games.bots.analysis import Worth, analyse, can_analyse
from games.engine import Action, outcome
from tests.games.bots.positions import after, declared, finished, holding


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("contract", ["lielais", "zole", "maza_zole"])
def test_the_worths_lead_from_best_play_to_the_true_result(contract, seed):
    deal = finished(contract, seed)
    analysis = analyse(deal)
    assert tuple(step.card for step in analysis.steps) == deal.plays
    worth = analysis.start
    for number, step in enumerate(analysis.steps):
        moment = replace(deal, plays=deal.plays[:number])
        worths = {option.card: option.worth for option in step.options}
        assert step.seat == moment.turn
        assert list(worths) == [move.value for move in moment.legal_moves()]
        best = max if step.seat == deal.declarer else min
        assert step.before == worth
        assert worth == best(worths.values(), key=lambda w: (w.declarer_wins, w.points or 0))
        worth = step.after
        assert worth == worths[step.card]
    assert worth == Worth(outcome(deal).declarer_points, outcome(deal).won)


def test_the_card_that_loses_a_maza_zole_is_marked():
    deal = holding("KC", "AC 9C 9S KS 9H KH 7D 8D", "TC")
    deal = after(after(deal, Action.BID, "pass maza_zole"), Action.PLAY, "KC AC TC")
    analysis = analyse(deal)
    assert analysis.start == Worth(None, True)
    assert [step.turned for step in analysis.steps] == [False, True, False]


def test_a_conceded_deal_is_analysed_as_far_as_it_went():
    whole = finished("lielais", 1)
    for length in (0, 7):
        analysis = analyse(replace(whole, plays=whole.plays[:length], conceded=True))
        assert analysis == replace(analyse(whole), steps=analyse(whole).steps[:length])


@pytest.mark.parametrize("deal", [finished("galds", 0), declared("zole", 0)])
def test_galds_and_unfinished_deals_are_refused(deal):
    assert not can_analyse(deal)
    with pytest.raises(ValueError, match="only a finished"):
        analyse(deal)
