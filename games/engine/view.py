"""What one seat may know. Pages and computer players get this, and never the deal."""

from dataclasses import dataclass

from games.engine.cards import Cards, legal_cards
from games.engine.deal import Deal, Phase, Trick
from games.engine.pules import Pules
from games.engine.rules import USUAL_MAZA_ZOLE, Bid, Contract, Rules, RuleSet, Stake, rule_set
from games.engine.seats import HandIndex, Lineup, hand_after


@dataclass(frozen=True)
class SeatView:
    # None for a spectator, and for whoever sits out.
    seat: HandIndex | None
    rules: Rules
    pules: Pules
    forehand: HandIndex
    phase: Phase
    turn: HandIndex | None
    bids: tuple[Bid, ...]
    contract: Contract | None
    declarer: HandIndex | None
    tricks: tuple[Trick, ...]
    trick: Trick
    conceded: bool
    hand: Cards
    # Known to the lielais who took it, and to all once a zole is over.
    talon: Cards
    # Known to the lielais only.
    buried: Cards
    # Who pays for the deal. The pules' owners are its table seats.
    lineup: Lineup = Lineup()
    maza_zole: Stake = USUAL_MAZA_ZOLE

    @property
    def rule_set(self) -> RuleSet:
        return rule_set(self.rules, self.maza_zole)

    @property
    def allowed_bids(self) -> tuple[Bid, ...]:
        """For whoever bids next."""
        return self.rule_set.bids_after(self.bids)

    def bid_of(self, hand: HandIndex | None) -> Bid | None:
        turns = (hand_after(self.forehand, turn) for turn in range(len(self.bids)))
        return next((bid for by, bid in zip(turns, self.bids, strict=True) if by == hand), None)

    @property
    def playable(self) -> Cards:
        """The cards that this seat may play or bury now."""
        if self.turn != self.seat or self.phase is Phase.BIDDING:
            return ()
        return legal_cards(self.hand, self.trick.cards)


def seat_view(deal: Deal, seat: HandIndex | None, pules: Pules | None = None) -> SeatView:
    """The allow-list: a fact that is not copied here reaches no browser and no computer player."""
    took_talon = deal.took_talon(seat)
    zole_is_over = deal.contract is Contract.ZOLE and deal.phase is Phase.OVER
    return SeatView(
        seat=seat,
        rules=deal.rules,
        pules=Pules(size=deal.lineup.size) if pules is None else pules,
        forehand=deal.forehand,
        phase=deal.phase,
        turn=deal.turn,
        bids=deal.bids,
        contract=deal.contract,
        declarer=deal.declarer,
        tricks=deal.tricks,
        trick=deal.trick,
        conceded=deal.conceded,
        hand=() if seat is None else deal.hand(seat),
        talon=deal.talon if took_talon or zole_is_over else (),
        buried=deal.buried if took_talon else (),
        lineup=deal.lineup,
        maza_zole=deal.maza_zole,
    )
