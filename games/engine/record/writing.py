"""Writes a record, and reads back the deals of our own writing."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from games.engine.deal import Deal
from games.engine.rules import RONDO_SEATS, USUAL_MAZA_ZOLE, Bid, Rules, Stake
from games.engine.seats import HANDS, ByHand, HandIndex, Lineup, TableSeat
from games.engine.shuffle import Shuffle, commitment
from games.engine.tally import score_sheet


@dataclass(frozen=True)
class RecordedDeal:
    deal: Deal
    shuffle: Shuffle | None = None


def write_record(rules: Rules, deals: Iterable[RecordedDeal]) -> dict[str, Any]:
    """In format 1 wherever that can hold the session, so that its readers keep working."""
    deals = list(deals)
    head: dict[str, Any] = {"format": 1, "rules": rules.value}
    if rules.has_rondo:
        head |= {"format": 3, "seats": RONDO_SEATS}
    elif first := deals[0].deal if deals else None:
        stakes = {} if first.maza_zole == USUAL_MAZA_ZOLE else {"maza_zole": list(first.maza_zole)}
        if stakes or first.lineup.size != len(HANDS):
            head |= {"format": 2, "seats": first.lineup.size, **stakes}
    return head | {"deals": [write_deal(deal) for deal in deals]}


def write_deal(recorded: RecordedDeal) -> dict[str, Any]:
    deal, shuffle = recorded.deal, recorded.shuffle
    optional = {
        "buried": " ".join(deal.buried),
        "plays": " ".join(card for trick in (*deal.tricks, deal.trick) for card in trick.cards),
        "conceded": deal.conceded,
        "shuffle": shuffle
        and {
            "commitment": commitment(shuffle.seed),
            "seed": shuffle.seed,
            "values": list(shuffle.values),
        },
    }
    return {
        "forehand": deal.forehand_seat,
        "hands": [" ".join(hand) for hand in deal.lineup.by_seat(deal.dealt, ())],
        "talon": " ".join(deal.talon),
        "bids": " ".join(deal.bids),
    } | {key: value for key, value in optional.items() if value}


def restore_deal(rules: Rules, maza_zole: Stake, data: Mapping[str, Any]) -> RecordedDeal:
    """The quick inverse of `write_deal`. It checks nothing."""
    lineup = Lineup.led_by(TableSeat(data["forehand"]), len(data["hands"]))
    talon, plays = tuple(data["talon"].split()), data.get("plays", "").split()
    if rules.has_rondo and {*data["bids"].split()} == {Bid.PASS}:
        # The dealer's leads are no moves.
        plays = [card for card in plays if card not in talon]
    deal = Deal(
        rules,
        HandIndex(lineup.playing.index(data["forehand"])),
        ByHand(tuple(hand.split()) for hand in data["hands"] if hand),
        talon,
        tuple(map(Bid, data["bids"].split())),
        tuple(data.get("buried", "").split()),
        tuple(plays),
        data.get("conceded", False),
        lineup,
        maza_zole,
    )
    shuffle = data.get("shuffle")
    return RecordedDeal(deal, shuffle and Shuffle(shuffle["seed"], tuple(shuffle["values"])))


def record_result(deals: Iterable[Deal], size: int = 3) -> dict[str, Any]:
    """A session's score sheet as plain data."""
    results, tally = score_sheet(deals, size)
    return {
        "deals": [
            {
                "contract": result.outcome.contract.value,
                "declarer": result.outcome.declarer,
                "tricks": list(result.outcome.tricks),
                "declarer_points": result.outcome.declarer_points,
                "scores": list(result.scores),
                "pules": {"common": result.pules.common, "personal": list(result.pules.personal)},
            }
            for result in results
        ],
        "totals": list(tally.final_totals),
    }
