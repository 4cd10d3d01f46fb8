"""The review of a finished deal: what each card was worth, with all cards visible."""

from dataclasses import dataclass

from games.bots.bits import BIT, CARD, legal, mask_of, split
from games.bots.position import CONTRACTS, MAZA_ZOLE, Masks, Position, after, opening, toggled
from games.engine import Contract, Deal, Phase, card_points
from games.engine.cards import Card
from games.engine.scoring import WINNING_POINTS
from games.engine.seats import HandIndex

ANALYSABLE = (Contract.LIELAIS, Contract.ZOLE, Contract.MAZA_ZOLE)


@dataclass(frozen=True)
class Worth:
    """How the deal ends with best play by all from here."""

    # The declarer's final card points, buried ones included. None in mazā zole.
    points: int | None
    declarer_wins: bool


@dataclass(frozen=True)
class Option:
    card: Card
    worth: Worth


@dataclass(frozen=True)
class Step:
    """One played card."""

    seat: HandIndex
    card: Card
    # Every card that was legal, strongest first.
    options: tuple[Option, ...]
    before: Worth
    after: Worth

    @property
    def turned(self) -> bool:
        return self.before.declarer_wins != self.after.declarer_wins


@dataclass(frozen=True)
class Analysis:
    # Before the first lead.
    start: Worth
    # One for each card of Deal.plays.
    steps: tuple[Step, ...]


def can_analyse(deal: Deal) -> bool:
    return deal.phase is Phase.OVER and deal.contract in ANALYSABLE


def require_analysable(deal: Deal) -> tuple[Contract, int]:
    """The contract and the declarer. Raises ValueError for a deal that has no analysis."""
    if not can_analyse(deal) or deal.contract is None or deal.declarer is None:
        raise ValueError("only a finished lielais, zole or mazā zole can be analysed")
    return deal.contract, deal.declarer


def analyse(deal: Deal) -> Analysis:
    """This loads the search into the calling process: a server uses `pool.review` instead."""
    contract, declarer = require_analysable(deal)
    from games.bots.search import maza_zole, solver, transpositions

    known, buried = transpositions.new_table(), card_points(deal.buried)

    def worth(position: Position, hands: Masks) -> Worth:
        if position.contract == MAZA_ZOLE:
            return Worth(None, maza_zole.can_be_made(known, position, hands))
        points = buried + solver.solve(known, position, hands)
        return Worth(points, points >= WINNING_POINTS)

    position = opening(CONTRACTS.index(contract), declarer, deal.forehand)
    a, b, c = map(mask_of, deal.dealt)
    exchanged = mask_of(deal.talon) ^ mask_of(deal.buried) if deal.buried else 0
    hands = toggled((a, b, c), declarer, exchanged)
    start = before = worth(position, hands)
    steps = []
    for card in deal.plays:
        seat = HandIndex(position.turn)
        worths = {
            CARD[bit]: worth(after(position, bit), toggled(hands, seat, bit))
            for bit in split(legal(hands[seat], position.lead))
        }
        options = tuple(Option(*option) for option in worths.items())
        steps.append(Step(seat, card, options, before, worths[card]))
        position, hands = after(position, BIT[card]), toggled(hands, seat, BIT[card])
        before = worths[card]
    return Analysis(start, tuple(steps))
