"""What a finished deal is worth, before pules. Whoever sits out pays and is paid as a defender."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from games.engine.cards import Cards, card_points
from games.engine.deal import Deal, Phase, Trick
from games.engine.rules import HAND_SIZE, Contract, Margin, RuleSet
from games.engine.seats import (
    DEALER,
    HANDS,
    ByHand,
    BySeat,
    HandIndex,
    Lineup,
    TableSeat,
    table_seats,
)

# Game points.
Scores: TypeAlias = BySeat[int]

WINNING_POINTS = 61
JANI_WIN_POINTS = 91
JANI_LOSS_POINTS = 30


def no_scores(size: int) -> Scores:
    return BySeat((0,) * size)


def add(*scores: Scores) -> Scores:
    return BySeat(map(sum, zip(*scores, strict=True)))


def from_each(seat: TableSeat, amount: int, size: int) -> Scores:
    """Every other seat pays `amount` to `seat`."""
    return BySeat((size - 1) * amount if other == seat else -amount for other in range(size))


@dataclass(frozen=True)
class Outcome:
    """Unlike the deal, it goes by table seat."""

    contract: Contract
    declarer: TableSeat | None
    # Tricks, and the card points in them.
    tricks: BySeat[int]
    trick_points: BySeat[int]
    # With the buried cards. None except in lielais and zole.
    declarer_points: int | None = None
    won: bool = False
    margin: Margin = Margin.PLAIN
    contract_scores: Scores = no_scores(3)
    margin_scores: Scores = no_scores(3)
    sitting_out: tuple[TableSeat, ...] = ()

    @property
    def scores(self) -> Scores:
        return add(self.contract_scores, self.margin_scores)


def outcome(deal: Deal) -> Outcome:
    if deal.phase is not Phase.OVER or deal.contract is None:
        raise ValueError("the deal is not over")
    return score_tricks(
        deal.rule_set,
        deal.lineup,
        deal.contract,
        deal.declarer,
        deal.tricks,
        deal.buried,
        deal.conceded,
    )


def score_tricks(
    rules: RuleSet,
    lineup: Lineup,
    contract: Contract,
    declarer: HandIndex | None,
    tricks: Sequence[Trick],
    buried: Cards = (),
    conceded: bool = False,
) -> Outcome:
    """Score finished tricks. It needs no hidden card, so it also prices a concession."""
    if contract is Contract.RONDO:
        return _rondo_outcome(lineup, tricks)
    taken = [[trick for trick in tricks if trick.winner == hand] for hand in HANDS]
    counts = ByHand(len(own) for own in taken)
    points = ByHand(sum(card_points(trick.cards) for trick in own) for own in taken)
    seat, declarer_points, won, margin = None, None, False, Margin.PLAIN
    contract_scores = margin_scores = no_scores(lineup.size)
    if declarer is not None:
        seat = lineup.seat_of(declarer)
        if contract is Contract.MAZA_ZOLE:
            won = not conceded and not counts[declarer]
        else:
            declarer_points = points[declarer] + card_points(buried)
            won = declarer_points >= WINNING_POINTS
            margin = _margin(counts[declarer], declarer_points)
        contract_scores = from_each(seat, rules.stake(contract, won=won), lineup.size)
        margin_scores = from_each(seat, rules.margin_stake(margin, won=won), lineup.size)
    elif contract is Contract.GALDS:
        burdens = ByHand(zip(counts, points, strict=True))
        losers = [lineup.seat_of(hand) for hand in HANDS if burdens[hand] == max(burdens)]
        contract_scores = galds_scores(rules, losers, lineup.size)
    return Outcome(
        contract,
        seat,
        lineup.by_seat(counts, 0),
        lineup.by_seat(points, 0),
        declarer_points,
        won,
        margin,
        contract_scores,
        margin_scores,
        lineup.sitting_out,
    )


def galds_scores(rules: RuleSet, losers: Collection[TableSeat], size: int) -> Scores:
    paid, got = rules.galds * (size - len(losers)), rules.galds * len(losers)
    return BySeat(-paid if seat in losers else got for seat in table_seats(size))


def rondo_pay(took_a_trick: bool, points: int) -> int:
    """What a rondo's loser owes one other player."""
    if not took_a_trick:
        return 3
    return 2 if points <= JANI_LOSS_POINTS else 1


def share_of_bill(bill: int, losers: int, place: int) -> int:
    """What one of so many equal losers pays. The odd points fall on the first places."""
    return bill // losers + (place < bill % losers)


def rondo_scores(paid: Mapping[TableSeat, int], losers: Sequence[TableSeat], size: int) -> Scores:
    bill = sum(paid.values())
    owed = {seat: share_of_bill(bill, len(losers), place) for place, seat in enumerate(losers)}
    return BySeat(paid.get(seat, 0) - owed.get(seat, 0) for seat in table_seats(size))


def _rondo_outcome(lineup: Lineup, tricks: Sequence[Trick]) -> Outcome:
    seats = table_seats(lineup.size)
    taken = [[t.cards for t in tricks if lineup.seat_of(t.winner) == seat] for seat in seats]
    counts = BySeat(map(len, taken))
    points = BySeat(sum(map(card_points, own)) for own in taken)
    from_forehand = [TableSeat((lineup.seat_of(DEALER) + 1 + n) % lineup.size) for n in seats]
    losers = [seat for seat in from_forehand if points[seat] == max(points)]
    paid = {seat: rondo_pay(counts[seat] > 0, points[seat]) for seat in seats if seat not in losers}
    return Outcome(
        Contract.RONDO,
        None,
        counts,
        points,
        contract_scores=rondo_scores(paid, losers, lineup.size),
        margin_scores=no_scores(lineup.size),
        sitting_out=lineup.sitting_out,
    )


def _margin(tricks: int, points: int) -> Margin:
    if tricks in (0, HAND_SIZE):
        return Margin.BEZSTIKIS
    if points >= JANI_WIN_POINTS or points <= JANI_LOSS_POINTS:
        return Margin.JANI
    return Margin.PLAIN
