"""The 26 cards: how they rank, what they count and which may be played."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

# Rank and printed suit, such as "QC". The ten is "T".
Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

# Diamonds are trumps, so their letter names the whole trump suit, queens and jacks included.
TRUMP = "D"
PLAIN_SUITS = ("C", "S", "H")

TRUMPS: Cards = (
    *(rank + suit for rank in "QJ" for suit in "CSHD"),
    *(rank + TRUMP for rank in "ATK987"),
)
# Strongest first, which is also how a hand is sorted.
DECK: Cards = (*TRUMPS, *(rank + suit for suit in PLAIN_SUITS for rank in "ATK9"))

RANK_POINTS = {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2}
TOTAL_POINTS = 120

_POSITION = {card: position for position, card in enumerate(DECK)}
_SUIT = {card: TRUMP if card in TRUMPS else card[1] for card in DECK}


def suit_of(card: Card) -> str:
    """The suit that a card follows, which for queens and jacks is not the printed one."""
    return _SUIT[card]


def card_points(cards: Iterable[Card]) -> int:
    return sum(RANK_POINTS.get(card[0], 0) for card in cards)


def by_strength(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=_POSITION.__getitem__))


def beats(card: Card, best: Card) -> bool:
    """Whether `card` takes a trick that `best` holds so far."""
    if _SUIT[card] == _SUIT[best]:
        return _POSITION[card] < _POSITION[best]
    return _SUIT[card] == TRUMP


def legal_cards(hand: Sequence[Card], trick: Sequence[Card]) -> Cards:
    """Follow the suit led; with none of it, or on lead, anything goes."""
    following = trick and tuple(card for card in hand if _SUIT[card] == _SUIT[trick[0]])
    return tuple(following or hand)
