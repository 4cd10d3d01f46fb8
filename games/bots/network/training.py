"""Training by self-play: the ratings are fitted to the results, and better ratings play on."""

import math

import numpy as np

from games.bots.bits import count, weakest
from games.bots.network.features import (
    ACTIVE_INPUTS,
    EXPERTS,
    INPUTS,
    Rows,
    describe_card,
    expert_of,
    game_of,
    plain_order,
)
from games.bots.network.model import (
    EXPERT_ROWS,
    FIRST_EXPERT,
    LAST_LAYER,
    ROWS,
    THIRD_LAYER,
    Network,
    network_with,
    rate,
)
from games.bots.network.selfplay import SIGHT_FIELDS, Sights, play, sight_at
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
from games.bots.search.layouts import SEED_BITS
from games.bots.search.ordering import distinct_cards
from games.engine.rules import HAND_SIZE

# A round adds so many decisions, then learns from batches drawn from the last few rounds.
DECISIONS = 32_768
ROUNDS_KEPT = 48
BATCHES, BATCH_SIZE = 64, 2048
LEARNING_RATE, WARM_UP_ROUNDS = 0.0003, 4
# AdamW. A large epsilon damps the rows that few examples use.
BETA_1, BETA_2, EPSILON, DECAY = 0.9, 0.998, 0.02, 0.03
# Errors count most in the cards that are rated within about this of the best.
FOCUS, EVEN_SHARE = 0.15, 0.3


class Training:
    """A network that starts from random weights. The learning rate falls to nothing by the end."""

    def __init__(self, rounds: int, seed: int) -> None:
        self.rounds, self.done = rounds, 0
        self.rng = np.random.default_rng(seed)
        self.network = network_with(_first_weights(self.rng))
        self.sights = np.zeros(ROUNDS_KEPT * DECISIONS * SIGHT_FIELDS, np.int64)
        self.results = np.zeros((ROUNDS_KEPT * DECISIONS, HAND_SIZE), np.float32)
        self.means, self.squares = new_rows(ROWS), new_rows(ROWS)

    def run_round(self) -> None:
        network, sights, results, done = self.network, self.sights, self.results, self.done
        start, seed = done % ROUNDS_KEPT * DECISIONS, int(self.rng.integers(1 << SEED_BITS))
        play(network, sights, results, start, start + DECISIONS, seed)
        step_size = LEARNING_RATE * min((done + 1) / WARM_UP_ROUNDS, 1) * (1 - done / self.rounds)
        gradients, deltas, shares = new_rows(ROWS), new_rows(1), np.zeros(HAND_SIZE, np.float32)
        for batch in range(BATCHES):
            # Early examples come from much weaker play, and are soon left behind.
            ages = self.rng.integers(min(done // 3 + 1, ROUNDS_KEPT) * DECISIONS, size=BATCH_SIZE)
            examples = (start + DECISIONS - 1 - ages) % len(results)
            add_gradients(network, gradients, deltas, shares, sights, results, examples)
            bias_correction = 1 - BETA_2 ** (done * BATCHES + batch + 1)
            _step(network.weights, gradients, self.means, self.squares, step_size, bias_correction)
        network.known[:] = 0
        self.done += 1


def _first_weights(rng: np.random.Generator) -> Floats:
    weights = new_rows(ROWS)
    weights[:FIRST_EXPERT] = rng.normal(0, 0.08, (FIRST_EXPERT, WIDTH))
    experts = weights[FIRST_EXPERT:].reshape(EXPERTS, EXPERT_ROWS, WIDTH)
    experts[:, :LAST_LAYER] = rng.normal(0, 0.13, (LAST_LAYER, WIDTH))
    return weights


@inner
def _add(rows: Floats, row: int, scale: float, vector: object) -> None:
    store(rows, row, add_scaled(load(rows, row), scale, vector))


@compiled()
def add_gradients(
    network: Network,
    gradients: Floats,
    deltas: Floats,
    shares: Floats,
    sights: Sights,
    results: Floats,
    examples: Rows,
) -> None:
    """Add the gradient of the weighted squared errors, less the error common to all the cards."""
    for example in examples:
        sight = sight_at(sights, example)
        cards = distinct_cards(sight.position, sight.hand, sight.buried)
        best, size = rate(network, sight, cards), count(cards)
        top, total, common = network.ratings[count(cards & best - 1)], 0.0, 0.0
        for index in range(size):
            shares[index] = math.exp((network.ratings[index] - top) / FOCUS)
            total += shares[index]
        for index in range(size):
            shares[index] = (1 - EVEN_SHARE) * shares[index] / total + EVEN_SHARE / size
            common += shares[index] * (network.ratings[index] - results[example, index])
        expert = FIRST_EXPERT + expert_of(sight.position) * EXPERT_ROWS
        order, direct = plain_order(sight), zeros()
        for index in range(size):
            error = shares[index] * (network.ratings[index] - results[example, index] - common)
            for output in describe_card(sight, order, weakest(cards)):
                row = expert + LAST_LAYER + output
                direct = add_scaled(direct, error, load(network.weights, row))
                _add(gradients, row, error, load(network.units, 4))
            cards ^= weakest(cards)
        delta = where_positive(load(network.units, 3), direct)
        _add(gradients, expert + LAST_LAYER - 1, 1, delta)
        delta = _pass_back(network, gradients, deltas, delta, 2, expert + THIRD_LAYER)
        delta = add_scaled(delta, 1, where_positive(load(network.units, 2), direct))
        _add(gradients, expert + THIRD_LAYER - 1, 1, delta)
        for half in range(2):
            passed = _pass_back(network, gradients, deltas, delta, half, expert + half * WIDTH)
            start = (2 * game_of(sight.position) + half) * INPUTS
            for index in range(ACTIVE_INPUTS):
                _add(gradients, start + network.inputs[index], network.scales[index], passed)


@inner
def _pass_back(
    network: Network, gradients: Floats, deltas: Floats, delta: object, source: int, first_row: int
) -> object:
    """Share a layer's delta among the weights of a row of units, and return that of the units."""
    store(deltas, 0, zeros())
    firing = positives(load(network.units, source))
    while firing:
        unit = first_lane(firing)
        firing &= firing - 1
        row = first_row + int(np.int64(unit))
        deltas[0, unit] = dot(load(network.weights, row), delta)
        _add(gradients, row, network.units[source, unit], delta)
    return load(deltas, 0)


@compiled()
def _step(
    weights: Floats,
    gradients: Floats,
    means: Floats,
    squares: Floats,
    step_size: float,
    bias_correction: float,
) -> None:
    """The weights of a row share one running square, and rows that were not used stand still."""
    for row in range(len(weights)):
        gradient = load(gradients, row)
        square = dot(gradient, gradient) / WIDTH
        if square:
            squares[row, 0] = BETA_2 * squares[row, 0] + (1 - BETA_2) * square
            mean = add_scaled(add_scaled(zeros(), BETA_1, load(means, row)), 1 - BETA_1, gradient)
            store(means, row, mean)
            _add(weights, row, -step_size * DECAY, load(weights, row))
            _add(
                weights,
                row,
                -step_size / (math.sqrt(squares[row, 0] / bias_correction) + EPSILON),
                mean,
            )
            store(gradients, row, zeros())
