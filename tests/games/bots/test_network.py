"""The network, its training, and what the search reads with it."""

import itertools
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from games.bots.arena import PLAYERS, estimate, match, play_out
from games.bots.bits import ALL, count, mask_of, split
from games.bots.decisions import after_choices, decisions
from games.bots.network import features, model
from games.bots.network.playing import finish
from games.bots.payoffs import GRADES, ending_of, payoff_table
from games.bots.position import position_of
from games.bots.search import worlds
from games.bots.search.layouts import ASIDE, THUMBS, evidence_of
from games.bots.search.open_play import solve_out
from games.bots.search.ordering import distinct_cards
from games.bots.search.playouts import CARD, chosen
from games.bots.search.subsets import WAYS, nth_subset
from games.bots.search.verdicts import solved_grade
from games.engine import DECK, Phase, Rules, deal_from, seat_view
from tests.games.bots.positions import BIDS, declared, finished, holding

EVERY_SEAT = 0b111


def cards_of(deal):
    """The hands before the first lead, and the two cards aside."""
    dealt = tuple(
        mask_of(deal.hand(seat)) | evidence_of(seat_view(deal, seat), seat).shown[seat]
        for seat in range(3)
    )
    return dealt, ALL ^ sum(dealt)


def sights(contract):
    for deal, _ in decisions(finished(contract, 2)):
        if deal.phase is Phase.PLAYING:
            sight = features.sight_of(position_of(seat_view(deal, 0)), *cards_of(deal))
            yield sight, distinct_cards(sight.position, sight.hand, sight.buried)


def plain_ratings(weights, sight, cards):
    """The network as matrices."""
    order = features.plain_order(sight)
    rows, scales = np.zeros(features.ACTIVE_INPUTS, int), np.zeros(features.ACTIVE_INPUTS)
    features.describe(sight, order, rows, scales)
    assert len(set(rows)) == len(rows)
    inputs = weights[: model.FIRST_EXPERT].reshape(features.GAMES, 2, features.INPUTS, -1)
    first = (scales @ inputs[features.game_of(sight.position)][:, rows]).ravel().clip(0)
    experts = weights[model.FIRST_EXPERT :].reshape(features.EXPERTS, model.EXPERT_ROWS, -1)
    into_second, into_third, outputs = np.split(
        experts[features.expert_of(sight.position)], [model.THIRD_LAYER, model.LAST_LAYER]
    )
    second = (np.append(first, 1) @ into_second).clip(0)
    third = (np.append(second, 1) @ into_third).clip(0)
    return [
        outputs[list(features.describe_card(sight, order, card))].sum(axis=0) @ (second + third)
        for card in split(cards)[::-1]
    ]


@pytest.mark.parametrize("contract", BIDS)
def test_the_compiled_network_agrees_with_plain_matrices(contract):
    network = model.trained()
    for sight, cards in sights(contract):
        best = model.rate(network, sight, cards)
        expected = plain_ratings(network.weights, sight, cards)
        assert network.ratings[: count(cards)] == pytest.approx(expected, abs=1e-4)
        assert best == split(cards)[::-1][np.argmax(expected)]


def test_the_weights_are_small_and_survive_saving(tmp_path):
    assert model.WEIGHTS_FILE.stat().st_size < 1_000_000
    weights = model.trained().weights
    model.save_weights(weights, tmp_path / "weights")
    assert np.allclose(model.load_weights(tmp_path / "weights"), weights, atol=1e-6)


def openings(contract, deals):
    for seed in range(deals):
        deal = declared(contract, seed)
        while deal.phase is Phase.BURYING:
            for move in PLAYERS["basic"](seat_view(deal, deal.turn), random.Random(0)):
                deal = deal.after(deal.turn, move)
        yield deal, position_of(seat_view(deal, 0)), *cards_of(deal)


def test_what_the_network_remembers_changes_no_card():
    used = model.trained()
    for _, *start in [*openings("lielais", 10), *openings("galds", 10)] * 2:
        assert finish(used, *start, 0) == finish(model.network_with(used.weights), *start, 0)


@pytest.mark.parametrize("contract", ["lielais", "galds"])
def test_the_network_alone_plays_better_than_the_rules_of_thumb(contract):
    gains = []
    for deal, position, dealt, aside in openings(contract, 400):
        for seat in range(3):
            own, usual = (
                ending_of(finish(model.trained(), position, dealt, aside, thumbs), aside)
                for thumbs in (EVERY_SEAT ^ 1 << seat, EVERY_SEAT)
            )
            gain = 0
            if own != usual:
                payoffs = np.array(payoff_table(seat_view(deal, seat), seat)[position.contract])
                gain = int(payoffs[own] - payoffs[usual])
            gains.append(gain)
    result = estimate(gains)
    assert result.points_per_deal > 2 * result.standard_error


def guesses(deal, seat):
    view = seat_view(deal, seat)
    return worlds.sample(view, evidence_of(view, seat), 500, random.Random(0))


def share(layouts, place, card):
    return (layouts[:, place] & mask_of([card]) != 0).mean()


def test_a_defender_who_adds_no_points_to_the_partners_trick_is_guessed_to_have_none():
    deal = holding("JD QS QH QD JC 8D AC 9S", "QC 7D KS KD TC KC 9H KH", "9D JH AS TS 9C AH TH JS")
    deal = after_choices(deal, ["zole", "JD", "QC"])
    before, later = guesses(deal, 1), guesses(after_choices(deal, ["9D"]), 1)
    assert share(later, 2, "AD") < share(before, 2, "AD") / 2


def test_a_lielais_is_guessed_to_bury_points_and_no_trumps():
    deal = holding("QC QH JS JD AD 9D AC TS", "QS JC 7D KC 9C KS 9H KH", talon="8D TH")
    layouts = guesses(after_choices(deal, ["pick", "TS TH"]), 1)
    assert share(layouts, ASIDE, "TS") > 0.2 > 0.02 > share(layouts, ASIDE, "QD")


def test_a_seat_that_plays_by_rules_of_thumb_is_recognised():
    found = {"basic": [], "easy": []}
    for name, shares in found.items():
        for seed in range(12):
            cards = deal_from(random.Random(seed).sample(DECK, len(DECK)), Rules.G, 0)
            deal = play_out(cards, [PLAYERS[name]] * 3, random.Random(seed))
            *_, (late, _) = decisions(deal)
            shares.append((guesses(late, 0)[:, THUMBS] >> 1 & 1).mean())
    assert np.mean(found["basic"]) > np.mean(found["easy"]) + 0.2


@pytest.mark.slow
def test_strong_beats_basic():
    result = estimate(list(match(PLAYERS["strong"], PLAYERS["basic"], Rules.P, 60, seed=0)))
    assert result.points_per_deal > 2 * result.standard_error


@pytest.mark.parametrize("wanted", range(8))
def test_every_subset_of_the_cards_has_one_number(wanted):
    cards = [1 << place for place in (0, 3, 4, 11, 17, 24, 25)]
    numbered = [nth_subset(sum(cards), wanted, n) for n in range(WAYS[len(cards), wanted])]
    assert sorted(numbered) == sorted(map(sum, itertools.combinations(cards, wanted)))


@pytest.mark.slow
def test_training_learns_and_repeats_itself_under_a_seed(tmp_path):
    def train(name, rounds):
        command = [sys.executable, "-m", "games.bots.network", f"--rounds={rounds}"]
        output = subprocess.check_output(
            [*command, f"--output={tmp_path / name}"], cwd=Path(__file__).parents[3], text=True
        )
        return model.load_weights(tmp_path / name), float(output.split()[-3])

    (first, early), (again, _), (_, later) = train("a", 1), train("b", 1), train("c", 8)
    assert np.array_equal(first, again)
    assert later > early + 0.1


@pytest.mark.parametrize("contract", ["lielais", "zole", "maza_zole"])
def test_solving_in_laps_grades_each_layout_as_the_judge_does(contract):
    for deal, _ in decisions(finished(contract, 3)):
        if deal.phase is Phase.PLAYING:
            view = seat_view(deal, deal.turn)
            seen, card = evidence_of(view, view.seat), mask_of(view.playable[:1])
            layouts = guesses(deal, view.seat)[:: 25 if deal.tricks else 250]
            grades = [
                solved_grade(*chosen(seen, (a, b, c), aside, CARD, card))
                for a, b, c, aside, _ in layouts.tolist()
            ]
            assert (solve_out(layouts, seen, card).endings % len(GRADES)).tolist() == grades
