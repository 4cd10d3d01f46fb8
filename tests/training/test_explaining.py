"""Every shipped puzzle against every wrong choice."""

from games.bots.reasons import BARE_FIGURES, Motive
from games.engine import Phase
from games.engine.cards import TRUMPS
from games.review.sentences import sentence
from tests.games.bots.test_judgement import check_against_the_real_cards
from training.puzzles import stock

KEEP_THE_TRUMP = (Motive.SPARE_TRUMP, Motive.THROW_A_LOSER, Motive.LOSE_IT_NOW)


def test_every_wrong_choice_is_explained_against_itself_and_truly():
    for find in stock.shipped():
        deal, view = find.deal, find.view
        for wrong in find.worths.keys() - find.answers:
            why = find.explain(view, wrong)
            assert (why.worse, why.better in find.answers) == (wrong, True)
            assert why.cost >= 0.5
            assert sentence(why.reason).endswith("."), (find.deck, wrong)
            assert why.reason.motive not in BARE_FIGURES
            if deal.phase is Phase.PLAYING:
                check_against_the_real_cards(deal, why.better, why.reason)
            if why.reason.motive in KEEP_THE_TRUMP:
                assert (wrong in TRUMPS, why.better in TRUMPS) == (True, False)


def test_a_right_answer_is_explained_as_itself():
    for find in stock.shipped():
        for answer in find.answers:
            why = find.explain(find.view, answer)
            assert (why.better, why.worse) == (answer, find.tempting)
            assert why.reason
