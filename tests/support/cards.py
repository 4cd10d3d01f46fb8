"""Deals for tests: the pinned cases, and random ones."""

import json
import re
from functools import lru_cache
from pathlib import Path

from games.engine import DECK, Action, Move, Phase, Rules, deal_from

CASES = [
    json.loads(line)
    for name in ("rules.jsonl", "tables.jsonl", "rondo.jsonl")
    for line in (Path(__file__).parents[1] / "cases" / name).read_text().splitlines()
]


def case(name):
    return next(case for case in CASES if case["name"] == name)


def rules_for(seats):
    return [rules for rules in Rules if seats == 4 or not rules.has_rondo]


def random_history(rng, rules=None, seats=3):
    """Every position of one randomly played deal, from the dealing to its end."""
    deal = deal_from(
        rng.sample(DECK, len(DECK)),
        rules or rng.choice(rules_for(seats)),
        rng.randrange(seats),
        seats=seats,
    )
    history = [deal]
    while deal.phase is not Phase.OVER:
        if deal.phase is Phase.BIDDING and rng.random() < 0.5:
            deal = deal.after(deal.turn, Move(Action.BID, "pass"))
        elif deal.phase is Phase.PLAYING and deal.declarer is not None and rng.random() < 0.01:
            deal = deal.after(deal.declarer, Move(Action.CONCEDE))
        else:
            deal = deal.after(deal.turn, rng.choice(deal.legal_moves()))
        history.append(deal)
    return history


def named_cards(frames):
    return set().union(*map(_cards_in, frames))


# Tests ask about all of a socket's frames again after each move.
@lru_cache(maxsize=1000)
def _cards_in(frame):
    return re.findall(r"(?<![A-Za-z0-9%])([AKQJT987][CSHD])(?![A-Za-z0-9])", frame)


def visible_cards(deal, seat):
    """What the rules let a seat know, worked out without the engine's own view."""
    known = set(deal.plays)
    if seat is not None:
        known |= set(deal.dealt[seat])
    if deal.rules == "R" and deal.bids == ("pass",) * 3:
        known |= set(deal.talon[: 1 + (len(deal.plays) >= 3)])
    took_talon = deal.bids[-1:] == ("pick",) and deal.declarer == seat
    if took_talon or (deal.bids[-1:] == ("zole",) and deal.phase is Phase.OVER):
        known |= set(deal.talon)
    return known


def cards_on_show(deal, seat):
    """At a table, the result of a played deal also turns up the talon and the buried cards."""
    was_played = deal.phase is Phase.OVER and (deal.plays or deal.conceded)
    return visible_cards(deal, seat) | ({*deal.talon, *deal.buried} if was_played else set())
