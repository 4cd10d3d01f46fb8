"""Judging from a player's own view, and the reasons."""

import itertools
import random
from dataclasses import replace

import pytest

from games.bots.arena import PLAYERS, play_out
from games.bots.decisions import after_choice, after_choices, decisions
from games.bots.judge import judge
from games.bots.judgement import Judgement
from games.bots.lessons import judge_for_review, moments, own_decisions, reason_for_hint
from games.bots.reasons import Motive, Reason, explain
from games.engine import DECK, Phase, Rules, card_points, deal_from, seat_view
from games.engine.cards import suit_of
from games.review.sentences import _SENTENCES, sentence
from tests.games.bots.positions import holding

TOP_TRUMPS = deal_from(DECK, Rules.P, 0)
HOPELESS = deal_from([*DECK[16:24], *DECK[:16], *DECK[24:]], Rules.P, 0)
SURE_OF_THE_TRICK = {
    Motive.CLINCH,
    Motive.REACH_JANI,
    Motive.ESCAPE_JANI,
    Motive.SMEAR,
    Motive.PARTNERS_TRICK,
    Motive.WIN_CHEAPLY,
    Motive.OVERTAKE,
    Motive.DECLARER_IN_THE_MIDDLE,
    Motive.DRAW_TRUMPS,
}


def finished(deal, seed=0):
    return play_out(deal, [PLAYERS["easy"]] * 3, random.Random(seed))


def test_a_sure_thing_is_worth_exactly_its_stake():
    view = seat_view(after_choice(TOP_TRUMPS, "zole"), 0)
    for each in judge(view, "a", 2).appraisals:
        assert (each.worth, each.error, each.wins, each.takes_trick) == pytest.approx((14, 0, 1, 1))


def test_every_choice_is_appraised_and_a_seed_repeats_itself():
    view = seat_view(after_choice(HOPELESS, "pick"), 0)
    judgement = judge(view, "a", 2)
    assert len(judgement.appraisals) == 45
    assert judgement == judge(view, "a", 2)
    with pytest.raises(ValueError, match="nothing to decide"):
        judge(seat_view(HOPELESS, 1), "a", 2)


def test_taking_the_talon_on_a_hopeless_hand_is_the_moment_that_mattered():
    deal = finished(after_choice(HOPELESS, "pick"))
    judged = [(each, judge_for_review(each.view)) for each in own_decisions(deal, 0)]
    first = moments(judged, {})[0]
    assert (first.decision.choice, first.better) == ("pick", "pass")
    assert first.cost > 4
    assert first.reason.motive is Motive.TOO_WEAK
    assert first.reason.figures["trumps"] == 0


def test_a_sound_card_that_turned_the_deal_is_bad_luck_and_no_mistake():
    deal = finished(after_choice(TOP_TRUMPS, "zole"))
    judged = [(each, judge_for_review(each.view)) for each in own_decisions(deal, 0)]
    assert moments(judged, {}) == []
    (moment,) = moments(judged, {3: "JD"})
    assert (moment.decision.step, moment.better, moment.rescue) == (3, None, "JD")


def test_a_hint_has_a_reason_only_where_the_choice_matters():
    assert reason_for_hint(seat_view(HOPELESS, 0), "pass").motive is Motive.TOO_WEAK
    assert reason_for_hint(seat_view(after_choice(TOP_TRUMPS, "zole"), 0), "QC") is None


def reason_between(deal, better, worse, takes_trick):
    """Why one card beats another, had the judge found these chances of taking the trick."""
    view = seat_view(deal, deal.turn)
    real = judge(view, "a", 2, solving=False).best
    appraisals = [
        replace(real, choice=card, played=worth, solved=worth, takes_trick=share)
        for card, worth, share in zip((better, worse), (1, 0), takes_trick, strict=True)
    ]
    return explain(view, Judgement(tuple(appraisals)), better, worse)


@pytest.mark.parametrize(
    ("before", "better", "worse", "takes_trick", "reason"),
    [
        ("AC", "9D", "QS", (0.8, 0.9), Reason(Motive.LOWER_TRUMP_WILL_DO, {"chance": 80})),
        ("AC", "9D", "QS", (0.4, 0.9), None),
        ("AC", "JD", "AD", (0.6, 0.5), Reason(Motive.FAT_TRUMP_AT_RISK, {"other": 50})),
        ("AC", "JD", "AD", (0.9, 0.9), None),
        ("8D", "7D", "QS", (0, 0.6), Reason(Motive.SPARE_STRONGER_TRUMP, {"points": 0})),
    ],
)
def test_a_choice_between_trumps_has_its_reason(before, better, worse, takes_trick, reason):
    deal = holding("AC 8D", "QS JD AD 9D 7D AH 9H KS")
    deal = after_choices(deal, ["pass", "zole", before])
    assert reason_between(deal, better, worse, takes_trick) == reason


def test_overtaking_a_partner_is_explained_by_the_lead():
    deal = holding("AH", "9H", "JD AD 9D 8D AC KC AS KS")
    deal = after_choices(deal, ["pass", "zole", "AH", "9H"])
    assert reason_between(deal, "8D", "KC", (1, 1)).motive is Motive.OVERTAKE


def test_of_two_suits_that_can_be_emptied_the_one_that_others_have_more_of_goes():
    deal = holding("AS AH", "TS 9H", "9S KS KC JD AD 9D 8D 7D")
    deal = after_choices(deal, ["zole", "AS", "TS", "9S", "AH", "9H"])
    reason = Reason(Motive.EMPTY_THE_LONGER_SUIT, {"unseen": 3, "other": 0})
    assert reason_between(deal, "KC", "KS", (0, 0)) == reason


def test_an_ace_is_cashed_before_a_card_of_its_suit_that_can_be_beaten():
    deal = after_choice(holding("AH TH 9H", "KH"), "zole")
    assert reason_between(deal, "AH", "9H", (0.9, 0.1)).motive is Motive.CASH_WINNER
    assert reason_between(deal, "AH", "TH", (0.9, 0.9)) is None


def test_a_fat_card_that_takes_the_trick_is_not_said_to_be_given_away():
    deal = after_choices(
        holding("KH", "AH", "JD AD 9D 8D AC KC AS KS"), ["pass", "zole", "KH", "AH"]
    )
    reason = reason_between(deal, "KC", "AD", (0, 1))
    assert reason is None or reason.motive is not Motive.GIVE_LITTLE


def trick_endings(deal, tricks):
    if len(deal.tricks) > tricks:
        yield deal
    else:
        for move in deal.legal_moves():
            yield from trick_endings(deal.after(deal.turn, move), tricks)


def check_against_the_real_cards(deal, better, reason):
    """Whatever a reason states as sure must hold in the layout that the judge never saw."""
    me, motive = deal.turn, reason.motive
    allies = {me} if me == deal.declarer else {0, 1, 2} - {deal.declarer}
    for ending in trick_endings(after_choice(deal, better), len(deal.tricks)):
        winner = ending.tricks[-1].winner
        if motive in SURE_OF_THE_TRICK:
            assert winner in allies
        if motive in (Motive.SMEAR, Motive.PARTNERS_TRICK, Motive.SHED_HIGH):
            assert winner != me
        if motive in (Motive.TAKE_HIGH, Motive.OVERTAKE):
            assert winner == me
        if motive is Motive.DECLARER_IN_THE_MIDDLE:
            assert (winner + 1) % 3 == deal.declarer
        if "total" in reason.figures:
            taken = [card for t in ending.tricks if t.winner in allies for card in t.cards]
            points = card_points([*taken, *deal.buried * (me == deal.declarer)])
            assert points >= reason.figures["total"] >= reason.figures["line"]
    if motive in (Motive.PARTNER_TRUMPS, Motive.FORCE_DECLARER):
        (void,) = allies - {me} if motive is Motive.PARTNER_TRUMPS else {deal.declarer}
        assert suit_of(better) not in map(suit_of, deal.hand(void))


@pytest.mark.slow
def test_reasons_are_true_of_the_real_cards_and_each_has_its_sentence():
    rng, met = random.Random(18), set()
    for number in range(12):
        deal = finished(deal_from(rng.sample(DECK, 26), Rules.GM, number % 3), number)
        for before, _ in decisions(deal):
            view = seat_view(before, before.turn)
            judgement = judge(view, "a", 2, solving=False)
            for good, bad in itertools.combinations(judgement.appraisals[:8], 2):
                assert explain(view, judgement, bad.choice, good.choice) is None
                if reason := explain(view, judgement, good.choice, bad.choice):
                    met.add(reason.motive)
                    assert "%(" not in sentence(reason)
                    if before.phase is Phase.PLAYING:
                        check_against_the_real_cards(before, good.choice, reason)
    assert len(met) >= 22
    assert set(_SENTENCES) == set(Motive)


def test_no_reason_says_about_100_percent():
    assert "99" in sentence(Reason(Motive.LOWER_TRUMP_WILL_DO, {"chance": 100}))
