"""The network: layers of 128, 64 and 64 units, all in one table of rows.

Few inputs are set and most units are silent, so a layer is a sum of the rows of those that are not.
A rating is in game points from one payer of a lielais, and only differences between cards count.
"""

import threading
from functools import cache
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np

from games.bots.bits import count, weakest
from games.bots.network.features import (
    ACTIVE_INPUTS,
    EXPERTS,
    GAMES,
    INPUTS,
    OUTPUTS,
    Rows,
    Sight,
    describe,
    describe_card,
    expert_of,
    game_of,
    plain_order,
)
from games.bots.network.vectors import (
    WIDTH,
    Floats,
    add_scaled,
    dot,
    first_lane,
    load,
    new_rows,
    positives,
    store,
    where_positive,
    zeros,
)
from games.bots.search.jit import compiled, inner
from games.bots.search.memo import MIXER
from games.bots.search.ordering import distinct_cards
from games.engine.rules import HAND_SIZE

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")

# An input has two rows. Then come the experts, in which a layer's last row is its bias.
FIRST_EXPERT = 2 * GAMES * INPUTS
THIRD_LAYER, LAST_LAYER = 2 * WIDTH + 1, 3 * WIDTH + 2
EXPERT_ROWS = LAST_LAYER + OUTPUTS
ROWS = FIRST_EXPERT + EXPERTS * EXPERT_ROWS
# The first layer takes two rows of units. The last row is the sum of the other two layers, so that
# a unit that falls silent for good loses little.
UNIT_ROWS = 5
LARGEST_BYTE = 127
SLOT_BITS = 13


class Network(NamedTuple):
    """The weights, and what the last rating left behind. A thread needs its own."""

    weights: Floats
    units: Floats
    # The inputs that are not zero, and their values.
    inputs: Rows
    scales: Floats
    # For the cards rated, weakest first.
    ratings: Floats
    # Sights that were rated, as hashes, and their ratings. Clear it when the weights change.
    known: Rows
    known_ratings: Floats


def network_with(weights: Floats) -> Network:
    inputs, scales = np.zeros(ACTIVE_INPUTS, np.int64), np.zeros(ACTIVE_INPUTS, np.float32)
    ratings, slots = np.zeros(HAND_SIZE, np.float32), 1 << SLOT_BITS
    known = np.zeros(slots, np.int64), np.empty((slots, HAND_SIZE), np.float32)
    return Network(weights, new_rows(UNIT_ROWS), inputs, scales, ratings, *known)


def save_weights(weights: Floats, path: Path) -> None:
    """A byte for each weight, and a scale for each row."""
    scales = np.abs(weights).max(axis=1, keepdims=True) / LARGEST_BYTE
    steps = np.rint(weights / np.where(scales, scales, 1)).astype(np.int8)
    with path.open("wb") as file:
        np.savez_compressed(file, steps=steps, scales=scales)


def load_weights(path: Path) -> Floats:
    weights = new_rows(ROWS)
    with np.load(path) as stored:
        weights[:] = stored["steps"] * stored["scales"]
    return weights


@cache
def _trained_weights() -> Floats:
    return load_weights(WEIGHTS_FILE)


_threads = threading.local()


def trained() -> Network:
    """This thread's network with the shipped weights."""
    if not hasattr(_threads, "network"):
        _threads.network = network_with(_trained_weights())
    return cast(Network, _threads.network)


@inner
def _fed(network: Network, total: object, source: int, first_row: int) -> object:
    """`total`, and what a row of units adds to it."""
    firing = positives(load(network.units, source))
    while firing:
        unit = first_lane(firing)
        firing &= firing - 1
        row = load(network.weights, first_row + np.int64(unit))
        total = add_scaled(total, network.units[source, unit], row)
    return total


@compiled()
def rate(network: Network, sight: Sight, cards: int) -> int:
    """Fill in the ratings of `cards`, and return the best card."""
    weights, units, order = network.weights, network.units, plain_order(sight)
    describe(sight, order, network.inputs, network.scales)
    for half in range(2):
        total, start = zeros(), (2 * game_of(sight.position) + half) * INPUTS
        for index in range(ACTIVE_INPUTS):
            row = load(weights, start + network.inputs[index])
            total = add_scaled(total, network.scales[index], row)
        store(units, half, where_positive(total, total))
    expert = FIRST_EXPERT + expert_of(sight.position) * EXPERT_ROWS
    total = _fed(network, load(weights, expert + THIRD_LAYER - 1), 0, expert)
    total = _fed(network, total, 1, expert + WIDTH)
    store(units, 2, where_positive(total, total))
    total = _fed(network, load(weights, expert + LAST_LAYER - 1), 2, expert + THIRD_LAYER)
    store(units, 3, where_positive(total, total))
    store(units, 4, add_scaled(load(units, 2), 1, load(units, 3)))
    best, best_rating = 0, -np.inf
    for index in range(count(cards)):
        card, total = weakest(cards), zeros()
        cards ^= card
        for output in describe_card(sight, order, card):
            total = add_scaled(total, 1, load(network.weights, expert + LAST_LAYER + output))
        network.ratings[index] = rating = dot(total, load(units, 4))
        if rating > best_rating:
            best, best_rating = card, rating
    return best


@inner
def _hash(sight: Sight) -> int:
    contract, declarer, turn, lead, second, _, voids, taken = sight.position
    key = (contract * 4 + declarer + 1) * 4 + turn
    # Added, not unpacked: from Python 3.14 that builds a list, which numba cannot compile here.
    for cards in (lead, second, sight.hand, sight.buried) + voids + taken + sight.shown:
        key = (key ^ cards << 6) * MIXER
        key ^= key >> 32 & 0xFFFFFFFF
    return key | 1


@inner
def recall(network: Network, sight: Sight, cards: int) -> int:
    """As `rate`, for the distinct cards. A search meets the same sight in many layouts."""
    key = _hash(sight)
    slot = key >> 40 & (1 << SLOT_BITS) - 1
    if network.known[slot] != key:
        best, network.known[slot] = rate(network, sight, cards), key
        for index in range(HAND_SIZE):
            network.known_ratings[slot, index] = network.ratings[index]
        return best
    best, best_rating = 0, -np.inf
    for index in range(count(cards)):
        network.ratings[index] = rating = network.known_ratings[slot, index]
        if rating > best_rating:
            best, best_rating = weakest(cards), rating
        cards ^= weakest(cards)
    return best


@inner
def best_card(network: Network, sight: Sight) -> int:
    cards = distinct_cards(sight.position, sight.hand, sight.buried)
    return cards if count(cards) == 1 else recall(network, sight, cards)
