"""The level for learners: it often plays like someone who has only just learnt the rules."""

import random

from games.bots import basic
from games.bots.answers import card_moves
from games.bots.bits import beaters, mask_of, split, strongest, weakest
from games.bots.position import position_of, top_card
from games.engine import Contract, Move, Phase, SeatView

LAPSE_CHANCE = 0.7


def decide(view: SeatView, rng: random.Random) -> tuple[Move, ...]:
    if view.phase is not Phase.PLAYING or rng.random() >= LAPSE_CHANCE:
        return basic.decide(view)
    return card_moves(_beginners_card(view, rng))


def likeliest(view: SeatView) -> tuple[Move, ...]:
    """What it does most often. Its lapses on lead are spread over all the cards."""
    leads_anything = not view.trick.cards and view.contract in (Contract.LIELAIS, Contract.ZOLE)
    if view.phase is not Phase.PLAYING or leads_anything:
        return basic.decide(view)
    return card_moves(_beginners_card(view, random.Random(0)))


def _beginners_card(view: SeatView, rng: random.Random) -> int:
    """Lead anything and take every trick from the top, with no thought of a partner or points."""
    cards = mask_of(view.playable)
    if view.contract in (Contract.MAZA_ZOLE, Contract.GALDS, Contract.RONDO):
        return weakest(cards)
    if not view.trick.cards:
        return rng.choice(split(cards))
    return strongest(cards & beaters(top_card(position_of(view)))) or weakest(cards)
