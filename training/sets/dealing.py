"""A set's cards, and which deals are worth playing. No Django."""

import itertools
import random
from collections.abc import Callable
from typing import TypeAlias

from games.bots.arena import PLAYERS, play_out
from games.bots.decisions import after_choice
from games.bots.judgement import Choice
from games.engine import Deal, Phase, Rules, deal_from, outcome
from games.engine.seats import HANDS, HandIndex, TableSeat
from games.engine.shuffle import Shuffle

DEALS_A_DAY = 6
# With galds every deal is played, and no pule ties one deal to the next.
RULES = Rules.GM
OWN_HAND = HandIndex(0)
PROBES = 30

Chooser: TypeAlias = Callable[[Deal], Choice]


def deck(seed: str, name: str, draw: int) -> str:
    """`name` is the day's date or the challenge's code."""
    return " ".join(Shuffle(seed, (name, str(draw), "")).deck())


def next_deck(seed: str, name: str, number: int, after: int, bidder: Chooser) -> tuple[int, str]:
    """The first shuffle after that one which is worth playing, with its number."""
    decks = ((draw, deck(seed, name, draw)) for draw in itertools.count(after + 1))
    return next(each for each in decks if leaves_a_say(laid_out(each[1], number), bidder))


def laid_out(cards: str, number: int) -> Deal:
    """The player bids first, last and second in turn."""
    return deal_from(cards.split(), RULES, forehand=(number - 1) % len(HANDS))


def own_score(deal: Deal) -> int:
    return outcome(deal).scores[TableSeat(OWN_HAND)]


def played(deal: Deal, own: Chooser, opponents: Chooser) -> Deal:
    while deal.turn is not None:
        deal = after_choice(deal, (own if deal.turn == OWN_HAND else opponents)(deal))
    return deal


def leaves_a_say(deal: Deal, bidder: Chooser) -> bool:
    """Whether the player's cards can change the score, in the contract that good bidding gives."""
    while deal.phase in (Phase.BIDDING, Phase.BURYING):
        deal = after_choice(deal, bidder(deal))
    players = [PLAYERS["random" if hand == OWN_HAND else "basic"] for hand in HANDS]
    scores = (own_score(play_out(deal, players, random.Random(probe))) for probe in range(PROBES))
    first = next(scores)
    return any(score != first for score in scores)
