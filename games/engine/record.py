"""The game record: one session as a JSON object. docs/record.md describes the format."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from games.engine.cards import DECK, Cards, by_strength
from games.engine.deal import Deal, Phase
from games.engine.moves import Action, IllegalMoveError, Move
from games.engine.rules import HAND_SIZE, SEATS, TALON_SIZE, Bid, Rules, seat_after
from games.engine.shuffle import Shuffle, commitment, deal_from
from games.engine.tally import score_sheet

FORMAT = 1
QUOTE_LENGTH = 40


class RecordError(ValueError):
    """A record that is malformed or breaks a rule. The message says where and how."""


@dataclass(frozen=True)
class RecordedDeal:
    deal: Deal
    shuffle: Shuffle | None = None


def write_record(rules: Rules, deals: Iterable[RecordedDeal]) -> dict[str, Any]:
    return {"format": FORMAT, "rules": rules.value, "deals": [write_deal(deal) for deal in deals]}


def write_deal(recorded: RecordedDeal) -> dict[str, Any]:
    deal, shuffle = recorded.deal, recorded.shuffle
    optional = {
        "buried": " ".join(deal.buried),
        "plays": " ".join(deal.plays),
        "conceded": deal.conceded,
        "shuffle": shuffle
        and {
            "commitment": commitment(shuffle.seed),
            "seed": shuffle.seed,
            "values": list(shuffle.values),
        },
    }
    return {
        "forehand": deal.forehand,
        "hands": [" ".join(hand) for hand in deal.dealt],
        "talon": " ".join(deal.talon),
        "bids": " ".join(deal.bids),
    } | {key: value for key, value in optional.items() if value}


def read_record(data: object) -> list[RecordedDeal]:
    """Replay a parsed record, checking every move and every shuffle. Raises RecordError."""
    if not isinstance(data, Mapping):
        raise RecordError("a record must be a JSON object")
    if _field(data, "format", int) != FORMAT:
        raise RecordError(f"format {data['format']} is not known; this version reads {FORMAT}")
    name = _field(data, "rules", str).strip().upper()
    if name not in Rules.__members__:
        raise RecordError(f"rules {_quote(name)} are not one of {', '.join(Rules)}")
    deals: list[RecordedDeal] = []
    for number, item in enumerate(_field(data, "deals", list), start=1):
        try:
            recorded = read_deal(Rules(name), item)
            if deals and recorded.deal.forehand != (due := seat_after(deals[-1].deal.forehand)):
                raise RecordError(f"forehand moves one seat clockwise, so it must be seat {due}")
        except RecordError as error:
            raise RecordError(f"deal {number}: {error}") from None
        deals.append(recorded)
    return deals


def read_deal(rules: Rules, data: object) -> RecordedDeal:
    if not isinstance(data, Mapping):
        raise RecordError("a deal must be a JSON object")
    deal = _read_dealing(rules, data)
    shuffle = _read_shuffle(deal, _field(data, "shuffle", dict, {}))
    for word in _field(data, "bids", str).lower().split():
        if word not in tuple(Bid):
            raise RecordError(f"{_quote(word)} is not one of the bids {', '.join(Bid)}")
        deal = _after(deal, deal.turn, Move(Action.BID, word))
    for key, action in (("buried", Action.BURY), ("plays", Action.PLAY)):
        for card in read_cards(_field(data, key, str, "")):
            deal = _after(deal, deal.turn, Move(action, card))
    if _field(data, "conceded", bool, False):
        deal = _after(deal, deal.declarer, Move(Action.CONCEDE))
    if deal.phase is not Phase.OVER:
        raise RecordError(f"the deal is unfinished: {_awaited(deal)}")
    return RecordedDeal(deal, shuffle)


def restore_deal(rules: Rules, data: Mapping[str, Any]) -> RecordedDeal:
    """The quick inverse of `write_deal`, for our own writing. It checks nothing."""
    deal = Deal(
        rules,
        data["forehand"],
        tuple(tuple(hand.split()) for hand in data["hands"]),
        tuple(data["talon"].split()),
        tuple(map(Bid, data["bids"].split())),
        tuple(data.get("buried", "").split()),
        tuple(data.get("plays", "").split()),
        data.get("conceded", False),
    )
    shuffle = data.get("shuffle")
    return RecordedDeal(deal, shuffle and Shuffle(shuffle["seed"], tuple(shuffle["values"])))


def read_cards(text: str) -> Cards:
    """Read cards as people type them: in any case, with any spacing, and "10" for "T"."""
    cards = tuple(word.replace("10", "T") for word in text.upper().split())
    for card in cards:
        if card not in DECK:
            raise RecordError(f"{_quote(card)} is not a card of the Zole deck")
    return cards


def record_result(deals: Iterable[Deal]) -> dict[str, Any]:
    """A session's score sheet as plain data."""
    results, tally = score_sheet(deals)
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


def _read_dealing(rules: Rules, data: Mapping[str, Any]) -> Deal:
    forehand = _field(data, "forehand", int)
    if forehand not in SEATS:
        raise RecordError(f'"forehand" must be 0, 1 or 2, not {forehand}')
    hands = [read_cards(text) for text in _texts_by_seat(data, "hands")]
    talon = read_cards(_field(data, "talon", str))
    for seat, hand in enumerate(hands):
        if len(hand) != HAND_SIZE:
            raise RecordError(f"seat {seat} is dealt {len(hand)} cards instead of {HAND_SIZE}")
    if len(talon) != TALON_SIZE:
        raise RecordError(f"the talon must have {TALON_SIZE} cards, not {len(talon)}")
    deck = [card for cards in (*hands, talon) for card in cards]
    [(commonest, count)] = Counter(deck).most_common(1)
    if count > 1:
        raise RecordError(f"{commonest} is dealt more than once")
    return Deal(rules, forehand, tuple(map(by_strength, hands)), by_strength(talon))


def _read_shuffle(deal: Deal, data: Mapping[str, Any]) -> Shuffle | None:
    if not data:
        return None
    seed, *values = texts = [
        text.strip().lower()
        for text in (_field(data, "seed", str), *_texts_by_seat(data, "values"))
    ]
    if not all(text.isascii() for text in texts):
        raise RecordError("the shuffle's seed and values must be hexadecimal")
    if commitment(seed) != _field(data, "commitment", str).strip().lower():
        raise RecordError("the shuffle's seed does not match its commitment")
    shuffle = Shuffle(seed, tuple(values))
    true = deal_from(shuffle.deck(), deal.rules, deal.forehand)
    for seat in SEATS:
        if strays := by_strength(set(deal.dealt[seat]) - set(true.dealt[seat])):
            raise RecordError(f"the shuffle does not deal {strays[0]} to seat {seat}")
    return shuffle


def _after(deal: Deal, seat: int | None, move: Move) -> Deal:
    try:
        return deal.after(deal.forehand if seat is None else seat, move)
    except IllegalMoveError as error:
        mover = "" if seat is None else f" by seat {seat}"
        playing = deal.phase is Phase.PLAYING
        moment = f" in trick {len(deal.tricks) + 1}" if playing else ""
        hint = "" if playing or deal.phase is Phase.OVER else f" ({_awaited(deal)})"
        raise RecordError(f"{move}{mover}{moment}: {error}{hint}") from None


def _awaited(deal: Deal) -> str:
    verb = {Phase.BIDDING: "bid", Phase.BURYING: "bury two cards"}.get(deal.phase, "play")
    return f"seat {deal.turn} has yet to {verb}"


_KIND_NAMES = {
    int: "a whole number",
    str: "text",
    list: "a list",
    dict: "an object",
    bool: "true or false",
}


def _field(data: Mapping[str, Any], key: str, kind: type, default: object = None) -> Any:
    value = default if data.get(key) is None else data[key]
    if value is None:
        raise RecordError(f'"{key}" is missing')
    if type(value) is not kind:
        raise RecordError(f'"{key}" must be {_KIND_NAMES[kind]}')
    return value


def _texts_by_seat(data: Mapping[str, Any], key: str) -> list[str]:
    texts: list[str] = _field(data, key, list)
    if len(texts) != len(SEATS) or not all(isinstance(text, str) for text in texts):
        raise RecordError(f'"{key}" must list three texts, one for each seat')
    return texts


def _quote(text: str) -> str:
    return repr(text[:QUOTE_LENGTH])
