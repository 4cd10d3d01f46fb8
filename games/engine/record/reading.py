"""Reads anyone's record, checking every move and every shuffle."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from games.engine.cards import DECK, Cards, by_strength
from games.engine.deal import Deal, Phase
from games.engine.moves import Action, IllegalMoveError, Move
from games.engine.record.writing import RecordedDeal
from games.engine.rules import (
    HAND_SIZE,
    MAZA_ZOLE_STAKES,
    RONDO_SEATS,
    TALON_SIZE,
    USUAL_MAZA_ZOLE,
    Bid,
    Rules,
    Stake,
)
from games.engine.seats import DEALER, HANDS, TABLE_SIZES, HandIndex, Lineup
from games.engine.shuffle import Shuffle, commitment, deal_from

FORMATS = (1, 2, 3)
RONDO_FORMAT = 3
QUOTE_LENGTH = 40


class RecordError(ValueError):
    """A record that is malformed or breaks a rule. The message says where and how."""


@dataclass(frozen=True)
class Header:
    """What holds for all of a record's deals."""

    rules: Rules
    seats: int = len(HANDS)
    maza_zole: Stake = USUAL_MAZA_ZOLE


def read_record(data: object) -> list[RecordedDeal]:
    """Replay a parsed record. Raises RecordError."""
    return read_session(data)[1]


def read_session(data: object) -> tuple[Header, list[RecordedDeal]]:
    if not isinstance(data, Mapping):
        raise RecordError("a record must be a JSON object")
    header = _read_header(data)
    deals: list[RecordedDeal] = []
    for number, item in enumerate(_field(data, "deals", list), start=1):
        try:
            recorded = _read_deal(header, item)
            if deals and recorded.deal.forehand_seat != (due := deals[-1].deal.next_forehand_seat):
                raise RecordError(f"forehand moves one seat clockwise, so it must be seat {due}")
        except RecordError as error:
            raise RecordError(f"deal {number}: {error}") from None
        deals.append(recorded)
    return header, deals


def _read_header(data: Mapping[str, Any]) -> Header:
    if (number := _field(data, "format", int)) not in FORMATS:
        raise RecordError(f"format {number} is not known; this version reads 1, 2 and 3")
    name = _field(data, "rules", str).strip().upper()
    if name not in Rules.__members__:
        raise RecordError(f"rules {_quote(name)} are not one of {', '.join(Rules)}")
    if Rules(name).has_rondo != (number == RONDO_FORMAT):
        raise RecordError(f"rules R go with format {RONDO_FORMAT}, and no other rules do")
    if number == RONDO_FORMAT:
        if (seats := _field(data, "seats", int)) != RONDO_SEATS:
            raise RecordError(f'"seats" must be {RONDO_SEATS} in Rondo, not {seats}')
        if data.get("maza_zole") is not None:
            raise RecordError('Rondo has its own stakes, so "maza_zole" must be left out')
        return Header(Rules(name), seats)
    if number == 1:
        return Header(Rules(name))
    if (seats := _field(data, "seats", int)) not in TABLE_SIZES:
        raise RecordError(f'"seats" must be 3 or 4, not {seats}')
    stakes = tuple(_field(data, "maza_zole", list, list(USUAL_MAZA_ZOLE)))
    if stakes not in MAZA_ZOLE_STAKES:
        choices = ", ".join(str(list(choice)) for choice in MAZA_ZOLE_STAKES)
        raise RecordError(f'"maza_zole" must be one of {choices}')
    return Header(Rules(name), seats, MAZA_ZOLE_STAKES[MAZA_ZOLE_STAKES.index(stakes)])


def _read_deal(header: Header, data: object) -> RecordedDeal:
    if not isinstance(data, Mapping):
        raise RecordError("a deal must be a JSON object")
    deal = _read_dealing(header, data)
    shuffle = _read_shuffle(deal, _field(data, "shuffle", dict, {}))
    for word in _field(data, "bids", str).lower().split():
        if word not in tuple(Bid):
            raise RecordError(f"{_quote(word)} is not one of the bids {', '.join(Bid)}")
        deal = _after(deal, deal.turn, Move(Action.BID, word))
    for card in read_cards(_field(data, "buried", str, "")):
        deal = _after(deal, deal.turn, Move(Action.BURY, card))
    deal = _after_plays(deal, read_cards(_field(data, "plays", str, "")))
    if _field(data, "conceded", bool, False):
        deal = _after(deal, deal.declarer, Move(Action.CONCEDE))
    if deal.phase is not Phase.OVER:
        raise RecordError(f"the deal is unfinished: {_awaited(deal)}")
    return RecordedDeal(deal, shuffle)


def read_cards(text: str) -> Cards:
    """Read cards as people type them: in any case, with any spacing, and "10" for "T"."""
    cards = tuple(word.replace("10", "T") for word in text.upper().split())
    for card in cards:
        if card not in DECK:
            raise RecordError(f"{_quote(card)} is not a card of the Zole deck")
    return cards


def _read_dealing(header: Header, data: Mapping[str, Any]) -> Deal:
    forehand, last = _field(data, "forehand", int), header.seats - 1
    if not 0 <= forehand <= last:
        earlier = ", ".join(map(str, range(last)))
        raise RecordError(f'"forehand" must be {earlier} or {last}, not {forehand}')
    hands = [read_cards(text) for text in _texts_by_seat(data, "hands", header.seats)]
    talon = read_cards(_field(data, "talon", str))
    lineup = Lineup.led_by(forehand, header.seats)
    for dealer in lineup.sitting_out:
        if hands[dealer]:
            raise RecordError(f'seat {dealer} deals and sits out, so its hand must be ""')
    for seat in lineup.playing:
        if (held := len(hands[seat])) != HAND_SIZE:
            raise RecordError(f"seat {seat} is dealt {held} cards instead of {HAND_SIZE}")
    if len(talon) != TALON_SIZE:
        raise RecordError(f"the talon must have {TALON_SIZE} cards, not {len(talon)}")
    deck = [card for cards in (*hands, talon) for card in cards]
    [(commonest, count)] = Counter(deck).most_common(1)
    if count > 1:
        raise RecordError(f"{commonest} is dealt more than once")
    return deal_from(deck, header.rules, forehand, seats=header.seats, maza_zole=header.maza_zole)


def _read_shuffle(deal: Deal, data: Mapping[str, Any]) -> Shuffle | None:
    if not data:
        return None
    seed, *values = texts = [
        text.strip().lower()
        for text in (_field(data, "seed", str), *_texts_by_seat(data, "values", deal.lineup.size))
    ]
    if not all(text.isascii() for text in texts):
        raise RecordError("the shuffle's seed and values must be hexadecimal")
    if commitment(seed) != _field(data, "commitment", str).strip().lower():
        raise RecordError("the shuffle's seed does not match its commitment")
    shuffle = Shuffle(seed, tuple(values))
    true = deal_from(shuffle.deck(), deal.rules, deal.forehand_seat, seats=deal.lineup.size)
    for hand, seat in zip(HANDS, deal.lineup.playing, strict=True):
        if strays := by_strength(set(deal.dealt[hand]) - set(true.dealt[hand])):
            raise RecordError(f"the shuffle does not deal {strays[0]} to seat {seat}")
    if deal.talon != true.talon:
        raise RecordError(f"the shuffle deals the talon in the order {' '.join(true.talon)}")
    return shuffle


def _after_plays(deal: Deal, cards: Cards) -> Deal:
    """A record lists the dealer's leads too, which are no moves."""
    dealer_has_led = False
    for card in cards:
        if dealer_has_led or deal.trick.played or not deal.trick.dealer_led:
            deal, dealer_has_led = _after(deal, deal.turn, Move(Action.PLAY, card)), False
        elif card == deal.trick.cards[0]:
            dealer_has_led = True
        else:
            raise RecordError(
                f"play {card} by seat {deal.lineup.seat_of(DEALER)} in trick"
                f" {len(deal.tricks) + 1}: the dealer leads the talon's cards in the order dealt,"
                f" so it must be {deal.trick.cards[0]}"
            )
    return deal


def _after(deal: Deal, hand: HandIndex | None, move: Move) -> Deal:
    try:
        return deal.after(deal.forehand if hand is None else hand, move)
    except IllegalMoveError as error:
        mover = "" if hand is None else f" by seat {deal.lineup.seat_of(hand)}"
        playing = deal.phase is Phase.PLAYING
        moment = f" in trick {len(deal.tricks) + 1}" if playing else ""
        hint = "" if playing or deal.phase is Phase.OVER else f" ({_awaited(deal)})"
        raise RecordError(f"{move}{mover}{moment}: {error}{hint}") from None


def _awaited(deal: Deal) -> str:
    verb = {Phase.BIDDING: "bid", Phase.BURYING: "bury two cards"}.get(deal.phase, "play")
    assert deal.turn is not None
    return f"seat {deal.lineup.seat_of(deal.turn)} has yet to {verb}"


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


def _texts_by_seat(data: Mapping[str, Any], key: str, seats: int) -> list[str]:
    texts: list[str] = _field(data, key, list)
    if len(texts) != seats or not all(isinstance(text, str) for text in texts):
        count = "three" if seats == len(HANDS) else "four"
        raise RecordError(f'"{key}" must list {count} texts, one for each seat')
    return texts


def _quote(text: str) -> str:
    return repr(text[:QUOTE_LENGTH])
