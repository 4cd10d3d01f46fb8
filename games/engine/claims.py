"""“Pārējie mani”: when the declarer is sure of every remaining trick.

It is judged from the declarer's own view, so the offer tells them nothing that they could not
have counted.
"""

from games.engine.cards import DECK, PLAIN_SUITS, TRUMP, Card, beats, suit_of
from games.engine.deal import Deal, Phase
from games.engine.moves import Move
from games.engine.rules import Contract
from games.engine.seats import HANDS, HandIndex
from games.engine.view import SeatView

_PLAYED_FOR_POINTS = (Contract.LIELAIS, Contract.ZOLE)


def may_claim(view: SeatView) -> bool:
    """Whether this is the declarer, on lead, and no way of holding or playing the unseen cards
    takes a trick from them. The last trick needs no claim."""
    on_lead = view.phase is Phase.PLAYING and view.turn == view.seat and not view.trick.cards
    if not (on_lead and view.seat == view.declarer and view.contract in _PLAYED_FOR_POINTS):
        return False
    seen = {*view.hand, *view.buried, *(card for trick in view.tricks for card in trick.cards)}
    unseen = [card for card in DECK if card not in seen]
    return len(view.hand) > 1 and not any(
        _can_be_stopped(view, suit, unseen) for suit in (TRUMP, *PLAIN_SUITS)
    )


def claimed_move(deal: Deal) -> Move:
    """The next move of a claimed deal. The declarer plays from the top, trumps first."""
    return deal.legal_moves()[0 if deal.turn == deal.declarer else -1]


def _can_be_stopped(view: SeatView, suit: str, unseen: list[Card]) -> bool:
    """A defender gets a trick if they can outlast the declarer's winners in a suit, and then
    either meet a lower card of it or have a trump left."""
    if not (out := [card for card in unseen if suit_of(card) == suit]):
        return False
    mine = [card for card in view.hand if suit_of(card) == suit]
    winners = sum(beats(card, out[0]) for card in mine)
    if suit != TRUMP and winners == len(mine):
        return False
    first, second = (_voids(view, hand) for hand in HANDS if hand != view.seat)
    # A zole's talon is unseen too, and may hold any two of the cards.
    room_beside_partner = len(unseen) - len(view.hand)
    for own, partners in ((first, second), (second, first)):
        forced = sum(suit_of(card) in partners - {suit} for card in unseen)
        longest = min(len(out), len(view.hand), room_beside_partner - forced)
        if suit not in own and longest > winners:
            return True
    return False


def _voids(view: SeatView, hand: HandIndex) -> set[str]:
    """The suits that a hand has failed to follow."""
    followed = ((suit_of(t.cards[0]), suit_of(t.by_seat[hand])) for t in view.tricks)
    return {led for led, played in followed if played != led}
