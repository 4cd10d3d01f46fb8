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
from games.engine.seats import HANDS, ByHand, HandIndex, Lineup, TableSeat, hand_after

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
    leader: HandIndex
    cards: Cards = ()

    @cached_property
    def winner(self) -> HandIndex:
        """The seat that holds the trick so far."""
        best = 0
        for position, card in enumerate(self.cards):
            if beats(card, self.cards[best]):
                best = position
        return hand_after(self.leader, best)

    @property
    def by_seat(self) -> dict[HandIndex, Card]:
        return {hand_after(self.leader, step): card for step, card in enumerate(self.cards)}

    def place_of(self, hand: HandIndex) -> int | None:
        """0 for the lead. None if this hand has not played to the trick yet."""
        place = (hand - self.leader) % len(HANDS)
        return place if place < len(self.cards) else None


# A deal is a new object after every card, and would work all its tricks out again.
@lru_cache(maxsize=4096)
def _tricks(forehand: HandIndex, plays: Cards) -> tuple[Trick, ...]:
    if not plays:
        return ()
    earlier = _tricks(forehand, plays[: -len(HANDS)])
    return (*earlier, Trick(earlier[-1].winner if earlier else forehand, plays[-len(HANDS) :]))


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
        if not self.bids or self.bids[-1] is Bid.PASS:
            return None
        return hand_after(self.forehand, len(self.bids) - 1)

    @cached_property
    def contract(self) -> Contract | None:
        """None while the bidding goes on."""
        if self.declarer is not None:
            return _CONTRACT_OF_BID[self.bids[-1]]
        if len(self.bids) < len(HANDS):
            return None
        return Contract.GALDS if self.rule_set.has_galds else Contract.PASSED

    @cached_property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""
        finished = len(self.plays) - len(self.plays) % len(HANDS)
        return _tricks(self.forehand, tuple(self.plays[:finished]))

    @cached_property
    def trick(self) -> Trick:
        """The trick in progress, empty before its lead."""
        leader = self.tricks[-1].winner if self.tricks else self.forehand
        return Trick(leader, self.plays[len(self.tricks) * len(HANDS) :])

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
                return hand_after(self.trick.leader, len(self.trick.cards))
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
            return tuple(Move(Action.BID, bid) for bid in self.rule_set.bids)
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
            return None if move.value in self.rule_set.bids else Violation.BID_NOT_ALLOWED
        hand = self.hand(seat)
        if move.value not in hand:
            return Violation.NOT_IN_HAND
        if move.value not in legal_cards(hand, self.trick.cards):
            return Violation.MUST_FOLLOW
        return None
