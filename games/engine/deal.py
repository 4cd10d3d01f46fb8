"""One deal: the cards as dealt and the moves made. Everything else follows from those."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, lru_cache

from games.engine.cards import Card, Cards, beats, by_strength, legal_cards
from games.engine.moves import Action, IllegalMoveError, Move, Violation
from games.engine.rules import (
    HAND_SIZE,
    TALON_SIZE,
    USUAL_MAZA_ZOLE,
    Bid,
    Contract,
    Rules,
    RuleSet,
    Stake,
    rule_set,
)
from games.engine.seats import DEALER, HANDS, ByHand, HandIndex, Lineup, TableSeat, hand_after

_CONTRACT_OF_BID = {
    Bid.PICK: Contract.LIELAIS,
    Bid.ZOLE: Contract.ZOLE,
    Bid.MAZA_ZOLE: Contract.MAZA_ZOLE,
}


class Phase(StrEnum):
    BIDDING = "bidding"
    BURYING = "burying"
    PLAYING = "playing"
    OVER = "over"


_PHASE_OF_ACTION = {
    Action.BID: Phase.BIDDING,
    Action.BURY: Phase.BURYING,
    Action.PLAY: Phase.PLAYING,
    Action.CONCEDE: Phase.PLAYING,
}


@dataclass(frozen=True)
class Trick:
    # The first of the three hands to play.
    leader: HandIndex
    cards: Cards = ()
    # The first card is the dealer's, as in a rondo's first two tricks.
    dealer_led: bool = False

    @property
    def hands(self) -> tuple[HandIndex, ...]:
        """Who plays to it, in order."""
        return _ORDERS[self.leader, self.dealer_led]

    @property
    def played(self) -> Cards:
        """The cards that came from the three hands."""
        return self.cards[self.dealer_led :]

    @cached_property
    def winner(self) -> HandIndex:
        """The hand that holds the trick so far, or DEALER."""
        best = 0
        for position, card in enumerate(self.cards):
            if beats(card, self.cards[best]):
                best = position
        return self.hands[best]

    @property
    def by_seat(self) -> dict[HandIndex, Card]:
        return dict(zip(self.hands, self.cards, strict=False))

    def place_of(self, hand: HandIndex) -> int | None:
        """0 for the lead. None if this hand has not played to the trick yet."""
        return self.hands.index(hand) if hand in self.hands[: len(self.cards)] else None


_ORDERS = {
    (leader, dealer_led): (DEALER,) * dealer_led + tuple(hand_after(leader, n) for n in HANDS)
    for leader in HANDS
    for dealer_led in (False, True)
}


# A deal is a new object after every card, and would work all its tricks out again.
@lru_cache(maxsize=4096)
def _tricks(forehand: HandIndex, dealers_leads: Cards, plays: Cards) -> tuple[Trick, ...]:
    if not plays:
        return ()
    earlier = _tricks(forehand, dealers_leads, plays[: -len(HANDS)])
    return (*earlier, _next_trick(forehand, dealers_leads, earlier, plays[-len(HANDS) :]))


def _next_trick(
    forehand: HandIndex, dealers_leads: Cards, earlier: tuple[Trick, ...], played: Cards
) -> Trick:
    if len(earlier) < len(dealers_leads):
        return Trick(forehand, (dealers_leads[len(earlier)], *played), dealer_led=True)
    winner = earlier[-1].winner if earlier else forehand
    return Trick(forehand if winner == DEALER else winner, played)


@dataclass(frozen=True)
class Deal:
    """Its seats are the three hands. `lineup` says where at the table they are held."""

    rules: Rules
    forehand: HandIndex
    dealt: ByHand[Cards]
    talon: Cards
    bids: tuple[Bid, ...] = ()
    buried: Cards = ()
    plays: Cards = ()
    conceded: bool = False
    lineup: Lineup = Lineup()
    maza_zole: Stake = USUAL_MAZA_ZOLE

    @property
    def rule_set(self) -> RuleSet:
        return rule_set(self.rules, self.maza_zole)

    @property
    def forehand_seat(self) -> TableSeat:
        return self.lineup.seat_of(self.forehand)

    @property
    def next_forehand_seat(self) -> TableSeat:
        return TableSeat((self.forehand_seat + 1) % self.lineup.size)

    @property
    def as_dealt(self) -> "Deal":
        return replace(self, bids=(), buried=(), plays=(), conceded=False)

    @cached_property
    def declarer(self) -> HandIndex | None:
        """None while the bidding goes on."""
        declared = [turn for turn, bid in enumerate(self.bids) if bid is not Bid.PASS]
        if not declared or self.rule_set.bids_after(self.bids):
            return None
        return hand_after(self.forehand, declared[-1])

    @cached_property
    def contract(self) -> Contract | None:
        """None while the bidding goes on."""
        if self.declarer is not None:
            return _CONTRACT_OF_BID[self.bids[(self.declarer - self.forehand) % len(HANDS)]]
        if len(self.bids) < len(HANDS):
            return None
        if self.rule_set.has_rondo:
            return Contract.RONDO
        return Contract.GALDS if self.rule_set.has_galds else Contract.PASSED

    @property
    def _dealers_leads(self) -> Cards:
        return self.talon if self.contract is Contract.RONDO else ()

    @cached_property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""
        finished = len(self.plays) - len(self.plays) % len(HANDS)
        return _tricks(self.forehand, tuple(self._dealers_leads), tuple(self.plays[:finished]))

    @cached_property
    def trick(self) -> Trick:
        """The trick in progress, empty before its lead. The dealer leads with no move."""
        played = self.plays[len(self.tricks) * len(HANDS) :]
        return _next_trick(self.forehand, self._dealers_leads, self.tricks, played)

    @cached_property
    def phase(self) -> Phase:
        if self.contract is None:
            return Phase.BIDDING
        if self.contract is Contract.LIELAIS and len(self.buried) < TALON_SIZE:
            return Phase.BURYING
        over = (
            self.conceded
            or self.contract is Contract.PASSED
            or len(self.tricks) == HAND_SIZE
            or (
                self.contract is Contract.MAZA_ZOLE
                and any(trick.winner == self.declarer for trick in self.tricks)
            )
        )
        return Phase.OVER if over else Phase.PLAYING

    @cached_property
    def turn(self) -> HandIndex | None:
        match self.phase:
            case Phase.BIDDING:
                return hand_after(self.forehand, len(self.bids))
            case Phase.BURYING:
                return self.declarer
            case Phase.PLAYING:
                return hand_after(self.trick.leader, len(self.trick.played))
            case Phase.OVER:
                return None

    @property
    def move_count(self) -> int:
        return len(self.bids) + len(self.buried) + len(self.plays) + self.conceded

    def took_talon(self, seat: HandIndex | None) -> bool:
        return self.contract is Contract.LIELAIS and seat == self.declarer

    def hand(self, seat: HandIndex) -> Cards:
        """The cards that a seat holds now, strongest first."""
        cards = self.dealt[seat] + self.talon if self.took_talon(seat) else self.dealt[seat]
        return by_strength(set(cards).difference(self.plays, self.buried))

    def legal_moves(self) -> tuple[Move, ...]:
        """The choices of the seat in turn. Conceding, which needs no turn, is not among them."""
        if self.turn is None:
            return ()
        if self.phase is Phase.BIDDING:
            return tuple(Move(Action.BID, bid) for bid in self.rule_set.bids_after(self.bids))
        action = Action.BURY if self.phase is Phase.BURYING else Action.PLAY
        cards = legal_cards(self.hand(self.turn), self.trick.cards)
        return tuple(Move(action, card) for card in cards)

    def after(self, seat: HandIndex, move: Move) -> "Deal":
        """The deal once `seat` has made `move`. Raises IllegalMoveError."""
        if violation := self._violation(seat, move):
            raise IllegalMoveError(violation)
        match move.action:
            case Action.BID:
                return replace(self, bids=(*self.bids, Bid(move.value)))
            case Action.BURY:
                return replace(self, buried=(*self.buried, move.value))
            case Action.PLAY:
                return replace(self, plays=(*self.plays, move.value))
            case Action.CONCEDE:
                return replace(self, conceded=True)

    def _violation(self, seat: HandIndex, move: Move) -> Violation | None:
        if self.phase is Phase.OVER:
            return Violation.DEAL_OVER
        if self.phase is not _PHASE_OF_ACTION[move.action]:
            return Violation.WRONG_PHASE
        if move.action is Action.CONCEDE:
            return None if seat == self.declarer else Violation.ONLY_DECLARER_CONCEDES
        if seat != self.turn:
            return Violation.OUT_OF_TURN
        if move.action is Action.BID:
            if move.value not in self.rule_set.bids:
                return Violation.BID_NOT_ALLOWED
            may_be_bid = move.value in self.rule_set.bids_after(self.bids)
            return None if may_be_bid else Violation.ONLY_ZOLE_OVERCALLS
        hand = self.hand(seat)
        if move.value not in hand:
            return Violation.NOT_IN_HAND
        if move.value not in legal_cards(hand, self.trick.cards):
            return Violation.MUST_FOLLOW
        return None
