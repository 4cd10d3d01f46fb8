"""Guessing the hidden cards: random layouts, weighed by how well they explain what was seen.

Anyone may play in any way, so no bid, burial or card rules a layout out. Only a void does.
"""

import random

import numpy as np

from games.bots.network.model import Network, trained
from games.bots.position import LIELAIS, RONDO, plays_of
from games.bots.search.jit import compiled
from games.bots.search.layouts import (
    ASIDE,
    SEED_BITS,
    THUMBS,
    Evidence,
    Weights,
    Worlds,
    as_dealt,
    by_weight,
    lay_out,
)
from games.bots.search.memo import Memo, new_memo
from games.bots.search.reading_bids import bids_chance, likely_burial
from games.bots.search.reading_cards import Plays, cards_chance
from games.engine import SeatView

# The bids are cheap to weigh, so they thin the layouts out before the cards are replayed.
CANDIDATES, REPLAYED = 6000, 1500
# A defender has the burial to guess too, and fewer of the layouts fit.
REPLAYED_BY_DEFENDERS = 4500


def sample(view: SeatView, seen: Evidence, size: int, rng: random.Random) -> Worlds:
    """Layouts, each about as often as it is likely. Take every nth for a smaller sample."""
    worlds, weights = lay_out(seen, CANDIDATES, rng)
    _weigh_bids(worlds, weights, seen)
    if seen.position.contract == RONDO:
        return worlds[by_weight(weights, size, rng)]
    defends = seen.position.contract == LIELAIS and seen.position.declarer != seen.seat
    kept = REPLAYED_BY_DEFENDERS if defends else REPLAYED
    worlds, weights = worlds[by_weight(weights, kept, rng)], np.ones(kept)
    plays, memos = np.array(plays_of(view), np.int64), (new_memo(), new_memo())
    _weigh_play(worlds, weights, trained(), memos, seen, plays, rng.getrandbits(SEED_BITS))
    return worlds[by_weight(weights, size, rng)]


@compiled()
def _weigh_bids(worlds: Worlds, weights: Weights, seen: Evidence) -> None:
    for row in range(len(worlds)):
        weights[row] *= bids_chance(seen, as_dealt(seen, worlds, row), worlds[row, ASIDE])


@compiled()
def _weigh_play(
    worlds: Worlds,
    weights: Weights,
    network: Network,
    memos: tuple[Memo, Memo],
    seen: Evidence,
    plays: Plays,
    seed: int,
) -> None:
    """This also settles what a lielais buried, and who plays by rules of thumb."""
    random.seed(seed)
    declarer, (burials, hands) = seen.position.declarer, memos
    for row in range(len(worlds)):
        if seen.position.contract == LIELAIS and declarer != seen.seat:
            unplayed = worlds[row, declarer] | worlds[row, ASIDE]
            buried, weights[row] = likely_burial(burials, seen, unplayed)
            worlds[row, declarer], worlds[row, ASIDE] = unplayed ^ buried, buried
        dealt, aside = as_dealt(seen, worlds, row), worlds[row, ASIDE]
        chance, worlds[row, THUMBS] = cards_chance(network, hands, seen, plays, dealt, aside)
        weights[row] *= chance
