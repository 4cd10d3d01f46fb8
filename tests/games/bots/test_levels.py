import math
import random
import subprocess
import sys
from dataclasses import replace
from operator import itemgetter
from pathlib import Path
from types import SimpleNamespace

import pytest

from games.bots import Level, decide, pool
from games.bots.arena import PLAYERS, estimate, match
from games.bots.basic.bidding import PICK_STRENGTH, strength
from games.bots.bits import mask_of
from games.bots.payoffs import LOST, WON, ending_of, payoff_table
from games.bots.position import LIELAIS, position_of
from games.bots.search import strong, worlds
from games.bots.search.layouts import evidence_of
from games.engine import (
    Action,
    IllegalMoveError,
    Move,
    Phase,
    Rules,
    outcome,
    read_record,
    seat_view,
)
from games.engine.cards import by_strength, suit_of
from games.engine.pules import Pules
from tests.games.bots.positions import BIDS, after, declared, finished, holding
from tests.support.cards import CASES
from training.course.first_lessons import WHOLE_DEAL

THINKING = [Level.BASIC, Level.STRONG]
PLENTY_OF_SECONDS = 600


def choice(level, deal, pules=Pules(), seconds=PLENTY_OF_SECONDS):
    moves = decide(level, seat_view(deal, deal.turn, pules), random.Random(1), seconds)
    return " ".join(move.value for move in moves)


def blunder_through(contract, seed):
    """Every position of a deal that is bid, buried and played at random."""
    rng, deal = random.Random(seed), declared(contract, seed)
    yield replace(deal, bids=deal.bids[:-1])
    while deal.turn is not None:
        yield deal
        deal = deal.after(deal.turn, rng.choice(deal.legal_moves()))


@pytest.mark.parametrize("contract", BIDS)
@pytest.mark.parametrize("level", Level)
def test_a_level_can_take_over_any_position(level, contract):
    for seed in range(2 if level is Level.STRONG else 20):
        for deal in blunder_through(contract, seed):
            view = seat_view(deal, deal.turn, Pules(seed % 2, (1,) * (seed % 3)))
            moves = decide(level, view, random.Random(seed))
            assert len(moves) == (2 - len(deal.buried) if deal.phase is Phase.BURYING else 1)
            for move in moves:
                assert move in deal.legal_moves()
                deal = deal.after(view.seat, move)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("hand", ["9C KC TC 9S KS 9H KH 7D", "QH QD JC JS AD 9D TC TS"])
def test_a_level_bids_only_what_the_table_allows(level, rules, hand):
    assert choice(level, holding(hand, rules=rules)) in rules.bids


def with_hidden_cards_swapped(deal, rng):
    """The same deal as the seat in turn sees it, but with other hidden cards."""
    view = seat_view(deal, deal.turn)
    hidden = sorted({*sum(deal.dealt, deal.talon)} - {*view.hand, *view.buried, *deal.plays})
    for _ in range(200):
        swap = dict(zip(pair := rng.sample(hidden, 2), reversed(pair), strict=True))
        *dealt, talon, buried = (
            by_strength(swap.get(card, card) for card in cards)
            for cards in (*deal.dealt, deal.talon, deal.buried)
        )
        other = replace(deal, dealt=tuple(dealt), talon=talon, buried=buried, plays=())
        try:
            other = after(other, Action.PLAY, " ".join(deal.plays))
        except IllegalMoveError:
            continue
        if any(other.hand(seat) != deal.hand(seat) for seat in range(3)):
            return other
    raise AssertionError("no hidden card can move")


@pytest.mark.parametrize("contract", BIDS)
@pytest.mark.parametrize("level", Level)
def test_hidden_cards_never_change_a_choice(level, contract):
    for deal in list(blunder_through(contract, 3))[:9]:
        other = with_hidden_cards_swapped(deal, random.Random(0))
        assert choice(level, other) == choice(level, deal)


@pytest.mark.parametrize("contract", BIDS)
def test_every_guess_fits_what_the_seat_has_seen(contract):
    for deal in blunder_through(contract, 4):
        if deal.phase is not Phase.PLAYING:
            continue
        view = seat_view(deal, deal.turn)
        guesses = worlds.sample(view, evidence_of(view, view.seat), 20, random.Random(0))
        for *hands, aside, _ in guesses.tolist():
            assert sum(hands) + aside == mask_of({*sum(deal.dealt, deal.talon)} - {*deal.plays})
            assert [hand.bit_count() for hand in hands] == [len(deal.hand(s)) for s in range(3)]
            assert hands[view.seat] == mask_of(view.hand)
            assert not view.buried or aside == mask_of(view.buried)
            for trick in (*deal.tricks, deal.trick):
                for seat, card in trick.by_seat.items():
                    if suit_of(card) != (led := suit_of(trick.cards[0])):
                        suit = [c for c in sum(deal.dealt, deal.talon) if suit_of(c) == led]
                        assert not hands[seat] & mask_of(suit)


def test_a_zole_is_guessed_to_hold_the_queens():
    deal = after(holding("9C KC TC 9S KS 9H KH 7D"), Action.BID, "pass zole")
    view = seat_view(deal, 0)
    guesses = worlds.sample(view, evidence_of(view, 0), 1500, random.Random(0))
    declarer, partner = ((guesses[:, seat] & mask_of(["QC"]) > 0).sum() for seat in (1, 2))
    assert declarer > 2 * partner


@pytest.mark.parametrize("contract", BIDS)
def test_the_search_scores_a_deal_as_the_engine_does(contract):
    for seed in range(40):
        deal = finished(contract, seed)
        view = seat_view(deal, seed % 3)
        position = position_of(view)
        seat, grade = ending_of(position, mask_of(deal.buried or deal.talon))
        payoff = payoff_table(view, view.seat)[position.contract][seat][grade]
        assert payoff == outcome(deal).scores[view.seat]


@pytest.mark.parametrize("level", THINKING)
@pytest.mark.parametrize(
    ("hand", "bid"),
    [
        ("QC QS QH QD JC AD TD AC", "zole"),
        ("QC QH JS AD 9D AC TS KH", "pick"),
        ("JD TD AC TC KS TS TH KH", "pass"),
        ("9C KC TC 9S KS 9H KH 7D", "maza_zole"),
    ],
)
def test_plain_bids(level, hand, bid):
    assert choice(level, after(holding("", hand), Action.BID, "pass")) == bid


@pytest.mark.parametrize("level", THINKING)
def test_an_open_pule_tempts_doubtful_hands(level):
    deals = [replace(declared("zole", seed), rules=Rules.P, bids=()) for seed in range(250)]
    deals = [
        deal
        for deal in deals
        if abs(strength(mask_of(seat_view(deal, deal.turn).hand)) - PICK_STRENGTH) < 8
    ]
    without, with_one = (
        {deal for deal in deals if choice(level, deal, pules) == "pick"}
        for pules in (Pules(), Pules(common=1))
    )
    assert without < with_one


@pytest.mark.parametrize(
    ("pules", "lost", "won"),
    [(Pules(), -4, 2), (Pules(common=1), -6, 4), (Pules(0, (0,)), -6, 4), (Pules(0, (1,)), -6, 4)],
)
def test_a_lielais_is_priced_with_the_pules_it_wins_or_writes(pules, lost, won):
    by_grade = payoff_table(seat_view(holding(rules=Rules.P), 0, pules), 0)[LIELAIS][0]
    assert (by_grade[LOST], by_grade[WON]) == (lost, won)


@pytest.mark.parametrize("level", THINKING)
def test_bare_tens_are_buried(level):
    deal = after(holding("QC QH JS JD AD 9D AC TS", talon="8D TH"), Action.BID, "pick")
    assert choice(level, deal) == "TS TH"
    assert choice(level, deal.after(0, Move(Action.BURY, "TS"))) == "TH"


@pytest.mark.parametrize("level", THINKING)
@pytest.mark.parametrize(
    ("bids", "plays", "card"),
    [("zole", "JD QC", "AD"), ("maza_zole", "JD 7D", "AD"), ("pass pass zole", "9S KS", "AS")],
)
def test_plain_cards(level, bids, plays, card):
    deal = holding("JD 9S QS QH QD JC JS JH", "QC 7D KS TD KD 9D TC KC", "AD AS TS 9C AC 9H KH TH")
    deal = after(after(deal, Action.BID, bids), Action.PLAY, plays)
    assert choice(level, deal) == card


def test_strong_stops_solving_when_its_time_is_nearly_up(monkeypatch):
    """On a clock by which each card's lap of solves takes as long as one can."""
    deal = after(holding("QC QS JD 8D 7D AC KS 9H"), Action.BID, "zole")
    deal, solves, solve = after(deal, Action.PLAY, "QC"), [], strong.solve_out
    while not deal.tricks:
        deal = deal.after(deal.turn, deal.legal_moves()[-1])
    monkeypatch.setattr(strong, "CLOSE_GAP", math.inf)
    clock = SimpleNamespace(monotonic=lambda: len(solves) * strong.SOLVE_SECONDS)
    monkeypatch.setattr(strong, "time", clock)
    monkeypatch.setattr(strong, "solve_out", lambda *args: solves.append(args) or solve(*args))
    assert choice(Level.STRONG, deal, seconds=0.5) in deal.hand(deal.turn)
    assert 0.5 - strong.SOLVE_SECONDS <= clock.monotonic() <= 0.5
    assert choice(Level.STRONG, deal, seconds=0) == choice(Level.BASIC, deal)


def test_strong_stops_its_playouts_when_its_time_is_nearly_up(monkeypatch):
    """On a clock by which each bid's lap takes a tenth of a second, and nothing else ends them."""
    laps, play_out = [], strong.play_out
    monkeypatch.setattr(strong, "time", SimpleNamespace(monotonic=lambda: len(laps) / 10))
    monkeypatch.setattr(strong, "play_out", lambda *args: laps.append(args) or play_out(*args))
    monkeypatch.setattr(strong, "CLOSE_GAP", math.inf)
    strong_hand = holding("QC QS QH QD JC AD TD AC", rules=Rules.P)
    assert choice(Level.STRONG, strong_hand, seconds=0.5) == "zole"
    assert len(laps) == 2 * len(Rules.P.bids)


def test_strong_tries_no_bid_on_a_hopeless_hand(monkeypatch):
    monkeypatch.setattr(strong, "play_out", None)
    assert choice(Level.STRONG, holding("JD TC KC TS KS TH KH 9H", rules=Rules.P)) == "pass"


@pytest.mark.parametrize(("better", "worse"), [("easy", "random"), ("basic", "easy")])
def test_each_level_beats_the_one_below(better, worse):
    result = estimate(list(match(PLAYERS[better], PLAYERS[worse], Rules.P, 100, seed=0)))
    assert result.points_per_deal > 2 * result.standard_error


def test_the_site_starts_without_the_compiler():
    code = "import sys, games.bots.pool; print({'numba', 'numpy'} & set(sys.modules))"
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root).strip() == b"set()"


def test_the_hint_agrees_with_the_courses_first_deal():
    deal = WHOLE_DEAL.steps[0].deal
    view = seat_view(deal, 0)
    assert pool.hint_sync(view) == (Move(Action.BID, "pick"),)
    assert choice(Level.STRONG, after(deal, Action.BID, "pick")) == "TS TH"


@pytest.mark.parametrize(
    "case", [c for c in CASES if c["record"]["format"] == 2], ids=itemgetter("name")
)
def test_the_search_prices_four_seats_and_other_stakes_as_the_engine_does(case):
    pules = Pules(size=case["record"]["seats"])
    for recorded in read_record(case["record"]):
        deal, result = recorded.deal, outcome(recorded.deal)
        pules_after, _, paid = pules.after(deal.rules, result)
        if deal.plays and not deal.conceded:
            position = position_of(seat_view(deal, 0))
            one, grade = ending_of(position, mask_of(deal.buried))
            for hand, seat in enumerate(deal.lineup.playing):
                table = payoff_table(seat_view(deal, hand, pules), hand)
                leftover = pules_after.leftover_scores[seat] - pules.leftover_scores[seat]
                expected = result.scores[seat] + paid[seat] + leftover
                assert table[position.contract][one][grade] == expected
        pules = pules_after
