import random
import re

import pytest

from games.engine import (
    DECK,
    Action,
    IllegalMoveError,
    Move,
    Phase,
    RecordedDeal,
    card_points,
    read_record,
    score_sheet,
    seat_view,
    write_record,
)
from games.engine.moves import Violation
from games.engine.record.writing import record_result
from tests.support.cards import CASES, random_history, rules_for, visible_cards

HISTORIES = [random_history(random.Random(seed), seats=3 + seed % 2) for seed in range(200)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_pinned_case(case):
    deals = [recorded.deal for recorded in read_record(case["record"])]
    assert record_result(deals) == case["result"]


def test_the_deck_has_26_cards_and_120_points():
    assert len(set(DECK)) == 26
    assert card_points(DECK) == 120
    assert " ".join(DECK[:14]) == "QC QS QH QD JC JS JH JD AD TD KD 9D 8D 7D"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_pinned_case_is_written_in_its_own_format(case):
    deals = read_record(case["record"])
    written = write_record(deals[0].deal.rules, deals)
    assert written | {"deals": []} == case["record"] | {"deals": []}
    assert read_record(written) == deals


@pytest.mark.parametrize(("rules", "seats"), [(r, n) for n in (3, 4) for r in rules_for(n)])
def test_scores_sum_to_zero_through_a_session(rules, seats):
    rng = random.Random(rules.value)
    results, tally = score_sheet(random_history(rng, rules, seats)[-1] for _ in range(100))
    assert {sum(result.scores) for result in results} == {0}
    assert sum(tally.final_totals) == 0


def test_no_card_is_lost_or_doubled():
    for history in HISTORIES:
        for deal in history:
            aside = deal.buried if deal.contract == "lielais" else deal.talon
            held = [card for seat in range(3) for card in deal.hand(seat)]
            assert sorted([*held, *deal.plays, *aside]) == sorted(DECK)


def test_a_view_names_exactly_the_cards_that_its_seat_may_know():
    for history in HISTORIES[:80]:
        for deal in history:
            for seat in (0, 1, 2, None):
                named = set(re.findall(r"'([AKQJT987][CSHD])'", repr(seat_view(deal, seat))))
                assert named == visible_cards(deal, seat)


def test_exactly_the_legal_moves_are_accepted():
    moves = [Move(action, card) for action in (Action.BURY, Action.PLAY) for card in DECK]
    moves += [Move(Action.BID, bid) for bid in ("pass", "pick", "zole", "maza_zole", "grand")]

    def accepted(deal, seat, move):
        try:
            deal.after(seat, move)
        except IllegalMoveError:
            return False
        return True

    for history in HISTORIES[:20]:
        for deal in history:
            found = {(s, move) for s in range(3) for move in moves if accepted(deal, s, move)}
            assert found == {(deal.turn, move) for move in deal.legal_moves()}


def test_only_the_declarer_concedes_and_not_before_burying():
    history = next(h for h in HISTORIES if h[-1].contract == "lielais" and len(h) > 10)
    burying = next(deal for deal in history if deal.phase is Phase.BURYING)
    playing = next(deal for deal in history if deal.phase is Phase.PLAYING)
    with pytest.raises(IllegalMoveError, match=Violation.WRONG_PHASE):
        burying.after(burying.declarer, Move(Action.CONCEDE))
    with pytest.raises(IllegalMoveError, match=Violation.ONLY_DECLARER_CONCEDES):
        playing.after((playing.declarer + 1) % 3, Move(Action.CONCEDE))


def test_a_written_record_reads_back():
    for history in HISTORIES:
        recorded = RecordedDeal(history[-1])
        assert read_record(write_record(history[-1].rules, [recorded])) == [recorded]
