"""Dealing that anyone can check afterwards. docs/shuffle.md has the algorithm in words."""

import hashlib
import itertools
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from games.engine.cards import DECK, Card, by_strength
from games.engine.deal import Deal
from games.engine.rules import HAND_SIZE, RONDO_SEATS, USUAL_MAZA_ZOLE, Rules, Stake
from games.engine.seats import HANDS, ByHand, HandIndex, Lineup, TableSeat

SEED_BYTES = 32
BYTE_VALUES = 256


def new_seed() -> str:
    return secrets.token_hex(SEED_BYTES)


def commitment(seed: str) -> str:
    """What the server shows before the deal, to bind itself to a seed that it keeps secret."""
    return hashlib.sha256(seed.encode()).hexdigest()


@dataclass(frozen=True)
class Shuffle:
    seed: str
    # What each seat's browser added after it saw the commitment; empty where none did.
    values: tuple[str, ...] = ("", "", "")

    def deck(self) -> list[Card]:
        """Fisher-Yates, drawing on a stream of SHA-256 bytes."""
        deck, stream = list(DECK), self._bytes()
        for last in range(len(deck) - 1, 0, -1):
            choices = last + 1
            # Bytes past the last whole multiple would favour the low positions.
            limit = BYTE_VALUES - BYTE_VALUES % choices
            other = next(byte for byte in stream if byte < limit) % choices
            deck[last], deck[other] = deck[other], deck[last]
        return deck

    def _bytes(self) -> Iterator[int]:
        for block in itertools.count():
            text = ":".join((self.seed, *self.values, str(block)))
            yield from hashlib.sha256(text.encode()).digest()


def deal_from(
    deck: Sequence[Card],
    rules: Rules,
    forehand: int,
    *,
    seats: int = 3,
    maza_zole: Stake = USUAL_MAZA_ZOLE,
) -> Deal:
    """Eight cards to each playing seat in seat order, and the last two to the talon.

    `forehand` is a seat of the table. Raises ValueError for Rondo at any but four seats.
    """
    if rules.has_rondo and seats != RONDO_SEATS:
        raise ValueError(f"Rondo is played at {RONDO_SEATS} seats")
    lineup = Lineup.led_by(TableSeat(forehand), seats)
    hands = ByHand(by_strength(deck[hand * HAND_SIZE : (hand + 1) * HAND_SIZE]) for hand in HANDS)
    rest = deck[len(HANDS) * HAND_SIZE :]
    # Rondo's dealer leads them in the order dealt.
    talon = tuple(rest) if rules.has_rondo else by_strength(rest)
    first = HandIndex(lineup.playing.index(forehand))
    return Deal(rules, first, hands, talon, lineup=lineup, maza_zole=maza_zole)
