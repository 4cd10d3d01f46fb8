import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.bots.bits import BIT, mask_of
from games.bots.position import LIELAIS, MAZA_ZOLE, after, opening, toggled
from games.bots.search import jit
from games.bots.search.maza_zole import can_be_made
from games.bots.search.solver import solve
from games.bots.search.transpositions import new_table
from games.engine import DECK, card_points
from games.engine.cards import TRUMPS, legal_cards
from games.engine.deal import Trick

SOLVED = Path(__file__).parents[2] / "cases" / "solved.jsonl"
# Shared by all examples, as a worker's tables are by all deals.
POINTS_TABLE, MAZA_ZOLE_TABLE = new_table(), new_table()


def minimax(hands, trick, declarer, worth):
    """The most that the declarer's tricks can be worth, by the engine's rules and no pruning."""
    if len(trick.cards) == 3:
        gain = worth(trick.cards) if trick.winner == declarer else 0
        return gain + (minimax(hands, Trick(trick.winner), declarer, worth) if hands[0] else 0)
    seat = (trick.leader + len(trick.cards)) % 3
    return (max if seat == declarer else min)(
        minimax(without(hands, card), Trick(trick.leader, (*trick.cards, card)), declarer, worth)
        for card in legal_cards(hands[seat], trick.cards)
    )


def without(hands, card):
    return [[other for other in hand if other != card] for hand in hands]


@st.composite
def endings(draw, contract):
    """Up to four tricks, the first perhaps begun. Few suits make for long runs of neighbours."""
    rng = draw(st.randoms(use_true_random=True))
    size, declarer, leader = rng.choice([1, 2, 3, 3, 4, 4]), rng.randrange(3), rng.randrange(3)
    cards = rng.sample(rng.choice([DECK, DECK[4:22], DECK[8:], TRUMPS]), 3 * size)
    hands = [cards[seat::3] for seat in range(3)]
    position, masks = opening(contract, declarer, leader), tuple(map(mask_of, hands))
    trick = Trick(leader)
    for _ in range(rng.randrange(3)):
        card = rng.choice(legal_cards(hands[position.turn], trick.cards))
        position, masks = after(position, BIT[card]), toggled(masks, position.turn, BIT[card])
        hands, trick = without(hands, card), Trick(leader, (*trick.cards, card))
    return position, masks, (hands, trick, declarer)


@pytest.mark.parametrize("guess", [0, 60, 120])
def test_the_solved_cases(guess):
    cases = [json.loads(line) for line in SOLVED.read_text().splitlines()]
    assert len(cases) == 60
    for case in cases:
        hands = tuple(mask_of(hand.split()) for hand in case["hands"])
        position = opening(LIELAIS, case["declarer"], case["leader"])
        assert solve(new_table(), position, hands, guess) == case["declarer_points"], case


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(endings(LIELAIS))
def test_card_points_agree_with_minimax(ending):
    position, hands, plain = ending
    assert solve(POINTS_TABLE, position, hands) == minimax(*plain, card_points)


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(endings(MAZA_ZOLE))
def test_maza_zole_agrees_with_minimax(ending):
    position, hands, plain = ending
    assert can_be_made(MAZA_ZOLE_TABLE, position, hands) == (minimax(*plain, lambda _: -1) == 0)


def test_a_change_in_any_source_file_gets_a_fresh_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    source = tmp_path / "constants.py"
    source.write_text("ACE = 11")
    first = jit.cache_folder([source])
    assert first.parent == tmp_path / "cache"
    assert jit.cache_folder([source]) == first
    source.write_text("ACE = 12")
    assert jit.cache_folder([source]) not in (first, None)


def test_there_is_no_cache_where_no_folder_can_be_made(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "file"))
    assert jit.cache_folder([]) is None
