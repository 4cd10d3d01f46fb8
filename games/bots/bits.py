"""Cards as bits: a card is one bit, a stronger card a higher one, and a hand is their sum.

The search compiles these functions, so they keep to the Python that numba understands.
"""

from collections.abc import Iterable

from games.engine.cards import DECK, RANK_POINTS, TRUMP, Card, suit_of

BIT = {card: 1 << (len(DECK) - place) for place, card in enumerate(DECK, 1)}
CARD = {bit: card for card, bit in BIT.items()}


def mask_of(cards: Iterable[Card]) -> int:
    return sum(BIT[card] for card in cards)


ALL = mask_of(DECK)
TRUMPS, CLUBS, SPADES, HEARTS = (
    mask_of(card for card in DECK if suit_of(card) == suit) for suit in (TRUMP, *"CSH")
)
PLAIN = CLUBS | SPADES | HEARTS
PLAIN_SUITS = (CLUBS, SPADES, HEARTS)
ACES, TENS, KINGS, QUEENS, JACKS, NINES = (
    mask_of(card for card in DECK if card[0] == rank) for rank in "ATKQJ9"
)
FAT = ACES | TENS
COURTS = QUEENS | JACKS
BLANKS = ALL & ~(FAT | KINGS | COURTS)
ACE_POINTS, TEN_POINTS, KING_POINTS, QUEEN_POINTS, JACK_POINTS = (RANK_POINTS[r] for r in "ATKQJ")


def count(cards: int) -> int:
    return cards.bit_count()


def strongest(cards: int) -> int:
    return 1 << cards.bit_length() >> 1


def weakest(cards: int) -> int:
    return cards & -cards


def above(card: int) -> int:
    return -(card << 1)


def below(card: int) -> int:
    return card - 1


def points(cards: int) -> int:
    return (
        ACE_POINTS * count(cards & ACES)
        + TEN_POINTS * count(cards & TENS)
        + KING_POINTS * count(cards & KINGS)
        + QUEEN_POINTS * count(cards & QUEENS)
        + JACK_POINTS * count(cards & JACKS)
    )


def suit(card: int) -> int:
    """All the cards of the suit that `card` follows."""
    if card & TRUMPS:
        return TRUMPS
    return CLUBS if card & CLUBS else SPADES if card & SPADES else HEARTS


def beaters(card: int) -> int:
    """The cards that take a trick held by `card`."""
    return (suit(card) | TRUMPS) & above(card)


def legal(hand: int, lead: int) -> int:
    """The cards of `hand` that may be played to `lead`, which is 0 for the leader."""
    return (hand & suit(lead) or hand) if lead else hand


def fattest(cards: int) -> int:
    """The card that adds most to a trick without spending a queen or a jack."""
    # An ace is kept for taking a trick, unless its ten can do that just as well.
    tens_under_aces = (cards & ACES) >> 1
    return weakest(cards & FAT & ~tens_under_aces or cards & KINGS or cards)


def leanest(cards: int) -> int:
    """The card that gives least away, keeping queens if it can."""
    return weakest(cards & BLANKS or cards & (KINGS | JACKS) or cards & QUEENS or cards)


def split(cards: int) -> list[int]:
    """The single cards, strongest first."""
    return [bit for bit in BIT.values() if bit & cards]
