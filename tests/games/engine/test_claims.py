"""The judge of "Pārējie mani" against a search of every layout and every play."""

import random
from collections import Counter
from itertools import combinations, product

import pytest

from games.engine import DECK, Action, Deal, Move, Phase, Rules, seat_view
from games.engine.cards import beats, by_strength, legal_cards
from games.engine.claims import claimed_move, may_claim


def leads(rng, bid):
    """The declarer's leads in a random deal, in which they hold a strong hand."""
    deck = sorted(DECK, key=lambda card: DECK.index(card) + rng.gauss(0, 12))
    rest = rng.sample(deck[8:], 18)
    hands = tuple(map(by_strength, (deck[:8], rest[:8], rest[8:16])))
    deal = Deal(Rules.PM, 0, hands, tuple(rest[16:])).after(0, Move(Action.BID, bid))
    while deal.phase is not Phase.OVER:
        if deal.phase is Phase.PLAYING and deal.turn == 0 and not deal.trick.cards:
            yield deal
        deal = deal.after(deal.turn, rng.choice(deal.legal_moves()))


def layouts(view):
    """Every pair of hands with which the defenders could have played as they did."""
    played = {card for trick in view.tricks for card in trick.cards}
    unseen, size = set(DECK) - {*view.hand, *view.buried, *played}, len(view.hand)

    def could_hold(seat, cards):
        return all(
            trick.leader == seat
            or trick.by_seat[seat] in legal_cards([*cards, trick.by_seat[seat]], trick.cards)
            for trick in view.tricks
        )

    for left in combinations(sorted(unseen), size):
        for right in combinations(sorted(unseen - set(left)), size) if could_hold(1, left) else ():
            if could_hold(2, right):
                yield left, right


def always_wins(hand, worlds):
    """Whether some way of leading, which may depend on the cards seen, takes every trick."""

    def wins_with(lead):
        later = {}
        for left, right in worlds:
            for a, b in product(legal_cards(left, [lead]), legal_cards(right, [lead])):
                if beats(a, lead) or beats(b, lead):
                    return False
                rest = tuple(c for c in left if c != a), tuple(c for c in right if c != b)
                later.setdefault((a, b), []).append(rest)
        return all(always_wins([c for c in hand if c != lead], w) for w in later.values())

    return not hand or any(map(wins_with, hand))


@pytest.mark.parametrize(
    ("bid", "most_cards"), [pytest.param("pick", 4, marks=pytest.mark.slow), ("zole", 3)]
)
def test_the_judge_agrees_with_a_brute_force_over_small_endings(bid, most_cards):
    rng, verdicts = random.Random(1), Counter()
    for _ in range(80):
        for deal in leads(rng, bid):
            view = seat_view(deal, 0)
            if 2 <= len(view.hand) <= most_cards:
                verdict = may_claim(view)
                assert verdict == always_wins(view.hand, list(layouts(view))), view
                verdicts[len(view.hand), verdict] += 1
    assert len(verdicts) == 2 * (most_cards - 1)
    assert min(verdicts.values()) >= 3


def test_a_claim_is_played_out_with_every_trick_to_the_declarer_and_only_they_may_claim():
    rng, claims = random.Random(2), 0
    for _ in range(200):
        for deal in leads(rng, "pick"):
            assert not any(may_claim(seat_view(deal, seat)) for seat in (1, 2, None))
            if may_claim(seat_view(deal, 0)):
                claims, before = claims + 1, len(deal.tricks)
                while deal.turn is not None:
                    deal = deal.after(deal.turn, claimed_move(deal))
                assert {trick.winner for trick in deal.tricks[before:]} == {0}
    assert claims > 30


def test_maza_zole_has_no_claim():
    deal = Deal(Rules.PM, 0, (DECK[:8], DECK[8:16], DECK[16:24]), DECK[24:])
    assert may_claim(seat_view(deal.after(0, Move(Action.BID, "zole")), 0))
    assert not may_claim(seat_view(deal.after(0, Move(Action.BID, "maza_zole")), 0))
