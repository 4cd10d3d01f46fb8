import copy
import hashlib
from collections import Counter

import pytest

from games.engine import (
    DECK,
    Action,
    Move,
    RecordedDeal,
    RecordError,
    Rules,
    deal_from,
    read_record,
    write_record,
)
from games.engine.shuffle import Shuffle, commitment, new_seed

SHUFFLE = Shuffle("00" * 32, ("aa", "", "cc"))


def chi_squared(counts, cells):
    expected = sum(counts.values()) / cells
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_the_documented_example():
    assert commitment(SHUFFLE.seed) == hashlib.sha256(b"0" * 64).hexdigest()
    assert " ".join(SHUFFLE.deck()) == (
        "TC AH JD TD QS JS KS AS 9H QH KD AD TH JC KH 8D KC 7D QC AC JH 9S TS 9D QD 9C"
    )


def test_seeds_are_fresh_256_bit_values():
    seeds = {new_seed() for _ in range(100)}
    assert len(seeds) == 100
    assert {len(bytes.fromhex(seed)) for seed in seeds} == {32}


def test_every_seats_value_changes_the_deck():
    values = [("", "", ""), ("a", "", ""), ("", "a", ""), ("", "", "a")]
    assert len({tuple(Shuffle("seed", three).deck()) for three in values}) == 4


def test_the_shuffle_is_uniform():
    # Varying only one browser's value also shows that it alone is enough.
    decks = [Shuffle("seed", ("", f"{number:x}", "")).deck() for number in range(40_000)]
    places = Counter(pair for deck in decks for pair in enumerate(deck))
    talons = Counter(tuple(deck[-2:]) for deck in decks)
    assert (len(places), len(talons)) == (26 * 26, 26 * 25)
    # Both are near 650 for a fair shuffle, with a standard deviation of about 37.
    assert 520 < chi_squared(places, 26 * 26) < 780
    assert 520 < chi_squared(talons, 26 * 25) < 780


@pytest.fixture
def record():
    deal = deal_from(SHUFFLE.deck(), Rules.P, 0)
    for seat in range(3):
        deal = deal.after(seat, Move(Action.BID, "pass"))
    return write_record(Rules.P, [RecordedDeal(deal, SHUFFLE)])


def test_a_record_carries_its_proof(record):
    assert read_record(record)[0].shuffle == SHUFFLE


def test_any_changed_card_fails(record):
    first = record["deals"][0]
    talon_card = first["talon"][:2]
    for card in set(DECK) - set(first["talon"].split()):
        forged = copy.deepcopy(record)
        deal = forged["deals"][0]
        deal["hands"] = [hand.replace(card, talon_card) for hand in deal["hands"]]
        deal["talon"] = deal["talon"].replace(talon_card, card)
        with pytest.raises(RecordError, match=f"deal 1: the shuffle does not deal {talon_card}"):
            read_record(forged)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": "11" * 32}, "does not match its commitment"),
        ({"values": ["aa", "bb", "cc"]}, "does not deal"),
        ({"seed": "\ud800"}, "hexadecimal"),
        ({"values": []}, "three texts"),
    ],
)
def test_a_changed_proof_fails(record, change, message):
    record["deals"][0]["shuffle"] |= change
    with pytest.raises(RecordError, match=message):
        read_record(record)
