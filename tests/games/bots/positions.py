"""Positions for the computer players' tests."""

import random

from games.bots.arena import PLAYERS, play_out
from games.engine import DECK, Action, Deal, Move, Rules, deal_from
from games.engine.cards import by_strength

BIDS = {
    "lielais": "pass pick",
    "zole": "zole",
    "maza_zole": "pass pass maza_zole",
    "galds": "pass pass pass",
}


def after(deal, action, values):
    for value in values.split():
        deal = deal.after(deal.turn, Move(action, value))
    return deal


def declared(contract, seed):
    """A random deal in that contract, however badly it suits the cards."""
    deck = random.Random(seed).sample(DECK, len(DECK))
    return after(deal_from(deck, Rules.GM, seed % 3), Action.BID, BIDS[contract])


def finished(contract, seed):
    return play_out(declared(contract, seed), [PLAYERS["easy"]] * 3, random.Random(seed))


def holding(*hands, rules=Rules.GM, talon=""):
    """A deal in which seat 0 is forehand, and the seats from 0 on have at least these cards."""
    named = [text.split() for text in (*hands, "", "", "")[:3]] + [talon.split()]
    rest = [card for card in DECK if not any(card in cards for cards in named)]
    for cards, size in zip(named, (8, 8, 8, 2), strict=True):
        cards.extend(rest.pop() for _ in range(size - len(cards)))
    *dealt, hidden = map(by_strength, named)
    return Deal(rules, 0, tuple(dealt), hidden)
