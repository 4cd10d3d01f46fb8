"""What Rondo adds to the rules. tests/cases/rondo.jsonl pins its scores."""

import copy

import pytest

from games.engine import (
    DECK,
    Action,
    Bid,
    IllegalMoveError,
    Move,
    RecordedDeal,
    RecordError,
    Rules,
    deal_from,
    read_record,
    seat_view,
    write_record,
)
from games.engine.record.writing import restore_deal, write_deal
from games.engine.rules import USUAL_MAZA_ZOLE
from games.engine.scoring import rondo_scores
from games.engine.shuffle import Shuffle
from tests.support.cards import CASES, case

RONDO = case("the dealer loses")["record"]


def after_bids(*bids):
    deal = deal_from(DECK, Rules.R, 0, seats=4)
    for bid in bids:
        deal = deal.after(deal.turn, Move(Action.BID, bid))
    return deal


@pytest.mark.parametrize(
    ("bids", "contract", "declarer"),
    [
        ("maza_zole", None, None),
        ("maza_zole pass", None, None),
        ("maza_zole pass pass", "maza_zole", 0),
        ("maza_zole zole", "zole", 1),
        ("maza_zole pass zole", "zole", 2),
        ("pass maza_zole pass", "maza_zole", 1),
        ("pass pass maza_zole", "maza_zole", 2),
        ("pass pick", "lielais", 1),
        ("pass pass pass", "rondo", None),
    ],
)
def test_the_bidding(bids, contract, declarer):
    deal = after_bids(*bids.split())
    assert (deal.contract, deal.declarer) == (contract, declarer)


@pytest.mark.parametrize("bid", ["pick", "maza_zole"])
def test_only_zole_overcalls(bid):
    deal = after_bids("maza_zole")
    assert seat_view(deal, deal.turn).allowed_bids == (Bid.PASS, Bid.ZOLE)
    with pytest.raises(IllegalMoveError, match="only zole"):
        deal.after(deal.turn, Move(Action.BID, bid))


def test_it_needs_four_seats():
    with pytest.raises(ValueError, match="4 seats"):
        deal_from(DECK, Rules.R, 0)


def test_nobody_pays_if_all_four_are_level():
    assert rondo_scores({}, [0, 1, 2, 3], 4) == (0, 0, 0, 0)


@pytest.mark.parametrize(
    ("head", "deal", "message"),
    [
        ({"format": 2}, {}, "rules R go with format 3"),
        ({"rules": "PM"}, {}, "rules R go with format 3"),
        ({"seats": 3}, {}, '"seats" must be 4 in Rondo'),
        ({"maza_zole": [6, 6]}, {}, '"maza_zole" must be left out'),
        ({}, {"talon": "AS JS"}, "deal 1: play JS by seat 3 in trick 1: .* must be AS"),
        ({}, {"plays": "JS TD AD 7D TS"}, "deal 1: play TS by seat 3 in trick 2: .* must be AS"),
        ({}, {"plays": "JS TS"}, "deal 1: play TS by seat 0 in trick 1: the suit led"),
        ({}, {"plays": "JS TD AD 7D AS"}, "deal 1: the deal is unfinished: seat 0"),
        ({}, {"bids": "maza_zole pick"}, "deal 1: bid pick by seat 1: only zole"),
        ({}, {"bids": "maza_zole", "plays": ""}, "deal 1: .* seat 1 has yet to bid"),
        ({}, {"conceded": True, "plays": ""}, "deal 1: concede .*only the declarer"),
    ],
)
def test_an_illegal_record_is_named_with_its_deal_and_rule(head, deal, message):
    record = copy.deepcopy(RONDO) | head
    record["deals"][0] |= deal
    with pytest.raises(RecordError, match=message):
        read_record(record)


def test_the_shuffle_fixes_the_order_of_the_dealers_leads():
    shuffle = Shuffle("ab" * 32, ("",) * 4)
    deal = deal_from(shuffle.deck(), Rules.R, 0, seats=4).after(0, Move(Action.BID, "zole"))
    assert list(deal.talon) == shuffle.deck()[-2:]
    record = write_record(Rules.R, [RecordedDeal(deal.after(0, Move(Action.CONCEDE)), shuffle)])
    assert read_record(record)[0].shuffle == shuffle
    record["deals"][0]["talon"] = " ".join(deal.talon[::-1])
    with pytest.raises(RecordError, match="the talon in the order"):
        read_record(record)


def test_a_stored_deal_is_restored_as_it_was_played():
    for record in (each["record"] for each in CASES if each["record"]["rules"] == "R"):
        for recorded in read_record(record):
            assert restore_deal(Rules.R, USUAL_MAZA_ZOLE, write_deal(recorded)) == recorded
