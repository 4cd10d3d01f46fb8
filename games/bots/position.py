"""What all three seats know of the play, in numbers that the search can compile."""

from typing import NamedTuple, TypeAlias

from games.bots.bits import BIT, beaters, points, suit
from games.engine import Contract, SeatView
from games.engine.seats import DEALER

# A set of cards for each of the three hands.
Masks: TypeAlias = tuple[int, int, int]

# The contracts. As bids they mean pick, zole, mazā zole and, for PASSED, pass.
CONTRACTS = (
    Contract.LIELAIS,
    Contract.ZOLE,
    Contract.MAZA_ZOLE,
    Contract.GALDS,
    Contract.PASSED,
    Contract.RONDO,
)
LIELAIS, ZOLE, MAZA_ZOLE, GALDS, PASSED, RONDO = range(len(CONTRACTS))
NOBODY = -1


class Position(NamedTuple):
    contract: int
    declarer: int
    turn: int
    # The cards of the trick in progress; 0 until they are played.
    lead: int
    second: int
    played: int
    # The suits that each seat has failed to follow.
    voids: Masks
    # The cards in each seat's finished tricks.
    taken: Masks


def opening(contract: int, declarer: int, forehand: int) -> Position:
    return Position(contract, declarer, forehand, 0, 0, 0, (0, 0, 0), (0, 0, 0))


def next_seat(seat: int) -> int:
    return 0 if seat == 2 else seat + 1


def previous_seat(seat: int) -> int:
    return 2 if seat == 0 else seat - 1


def toggled(by_seat: Masks, seat: int, cards: int) -> Masks:
    """Give `cards` to a seat, or take them from it if it has them."""
    return (
        by_seat[0] ^ (cards if seat == 0 else 0),
        by_seat[1] ^ (cards if seat == 1 else 0),
        by_seat[2] ^ (cards if seat == 2 else 0),
    )


def top_card(position: Position) -> int:
    """The card that holds the trick so far."""
    return position.second & beaters(position.lead) or position.lead


def holder(position: Position) -> int:
    """The seat that holds the trick so far."""
    led_and_holds = position.second != 0 and top_card(position) == position.lead
    return next_seat(position.turn) if led_and_holds else previous_seat(position.turn)


def trick_winner(seat: int, lead: int, second: int, third: int) -> int:
    """Who takes a trick to which `seat` plays last."""
    top = second & beaters(lead) or lead
    return seat if third & beaters(top) else next_seat(seat) if top == lead else previous_seat(seat)


def pot(position: Position) -> int:
    return points(position.lead | position.second)


def after(position: Position, card: int) -> Position:
    contract, declarer, seat, lead, second, played, voids, taken = position
    if lead and not card & suit(lead):
        voids = toggled(voids, seat, suit(lead) & ~voids[seat])
    turn = next_seat(seat)
    if second:
        turn = trick_winner(seat, lead, second, card)
        taken = toggled(taken, turn, lead | second | card)
        lead = second = 0
    elif lead:
        second = card
    else:
        lead = card
    return Position(contract, declarer, turn, lead, second, played | card, voids, taken)


def from_declarer(position: Position, hands: Masks) -> tuple[int, int, int, int, int, int]:
    """The hands, the turn and the trick in progress, with the declarer counted as seat 0."""
    first = position.declarer
    own, left, right = hands[first], hands[next_seat(first)], hands[previous_seat(first)]
    return (own, left, right, (position.turn - first) % len(hands), position.lead, position.second)


def plays_of(view: SeatView) -> list[int]:
    return [BIT[card] for trick in (*view.tricks, view.trick) for card in trick.cards]


def position_of(view: SeatView) -> Position:
    """Where the play stands. Before the bidding ends, that is a passed deal."""
    contract = CONTRACTS.index(view.contract or Contract.PASSED)
    position = opening(contract, NOBODY if view.declarer is None else view.declarer, view.forehand)
    if contract == RONDO:
        return _voids_of_rondo(position, view)
    for card in plays_of(view):
        position = after(position, card)
    return position


def _voids_of_rondo(position: Position, view: SeatView) -> Position:
    """Only what tells where the hidden cards lie. `basic.rondo` has the rest."""
    played, voids = 0, position.voids
    for trick in (*view.tricks, view.trick):
        for hand, card in trick.by_seat.items():
            led = suit(BIT[trick.cards[0]])
            if hand != DEALER:
                played |= BIT[card]
                voids = toggled(voids, hand, 0 if BIT[card] & led else led & ~voids[hand])
    return position._replace(played=played, voids=voids)
