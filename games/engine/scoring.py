"""What a finished deal is worth, before pules."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from games.engine.cards import Cards, card_points
from games.engine.deal import Deal, Phase, Trick
from games.engine.rules import HAND_SIZE, SEATS, Contract

# Game points by seat.
Scores = tuple[int, ...]
NO_SCORES: Scores = (0, 0, 0)

WINNING_POINTS = 61
JANI_WIN_POINTS = 91
JANI_LOSS_POINTS = 30

# What each defender pays to a winning declarer, and gets from a losing one.
WIN_STAKE = {Contract.LIELAIS: 1, Contract.ZOLE: 5, Contract.MAZA_ZOLE: 5}
LOSS_STAKE = {Contract.LIELAIS: 2, Contract.ZOLE: 6, Contract.MAZA_ZOLE: 6}
GALDS_STAKE = 2


class Margin(StrEnum):
    PLAIN = "plain"
    JANI = "jani"
    BEZSTIKIS = "bezstikis"


MARGIN_STAKE = {Margin.PLAIN: 0, Margin.JANI: 1, Margin.BEZSTIKIS: 2}


def add(*scores: Scores) -> Scores:
    return tuple(map(sum, zip(*scores, strict=True)))


def from_each(seat: int, amount: int) -> Scores:
    """Both other seats pay `amount` to `seat`."""
    return tuple(2 * amount if other == seat else -amount for other in SEATS)


@dataclass(frozen=True)
class Outcome:
    contract: Contract
    declarer: int | None
    # Tricks, and the card points in them, by seat.
    tricks: tuple[int, ...]
    trick_points: tuple[int, ...]
    # With the buried cards. None except in lielais and zole.
    declarer_points: int | None = None
    won: bool = False
    margin: Margin = Margin.PLAIN
    contract_scores: Scores = NO_SCORES
    margin_scores: Scores = NO_SCORES

    @property
    def scores(self) -> Scores:
        return add(self.contract_scores, self.margin_scores)


def outcome(deal: Deal) -> Outcome:
    if deal.phase is not Phase.OVER or deal.contract is None:
        raise ValueError("the deal is not over")
    return score_tricks(deal.contract, deal.declarer, deal.tricks, deal.buried, deal.conceded)


def score_tricks(
    contract: Contract,
    declarer: int | None,
    tricks: Sequence[Trick],
    buried: Cards = (),
    conceded: bool = False,
) -> Outcome:
    """Score finished tricks. It needs no hidden card, so it also prices a concession."""
    taken = [[trick for trick in tricks if trick.winner == seat] for seat in SEATS]
    counts = tuple(len(own) for own in taken)
    points = tuple(sum(card_points(trick.cards) for trick in own) for own in taken)
    if declarer is None:
        scores = _galds_scores(counts, points) if contract is Contract.GALDS else NO_SCORES
        return Outcome(contract, None, counts, points, contract_scores=scores)

    if contract is Contract.MAZA_ZOLE:
        declarer_points, won, margin = None, not conceded and not counts[declarer], Margin.PLAIN
    else:
        declarer_points = points[declarer] + card_points(buried)
        won, margin = declarer_points >= WINNING_POINTS, _margin(counts[declarer], declarer_points)
    return Outcome(
        contract,
        declarer,
        counts,
        points,
        declarer_points,
        won,
        margin,
        from_each(declarer, WIN_STAKE[contract] if won else -LOSS_STAKE[contract]),
        from_each(declarer, MARGIN_STAKE[margin] * (1 if won else -1)),
    )


def _margin(tricks: int, points: int) -> Margin:
    if tricks in (0, HAND_SIZE):
        return Margin.BEZSTIKIS
    if points >= JANI_WIN_POINTS or points <= JANI_LOSS_POINTS:
        return Margin.JANI
    return Margin.PLAIN


def _galds_scores(tricks: Sequence[int], points: Sequence[int]) -> Scores:
    burdens = list(zip(tricks, points, strict=True))
    if burdens.count(max(burdens)) == 1:
        return from_each(burdens.index(max(burdens)), -GALDS_STAKE)
    return from_each(burdens.index(min(burdens)), GALDS_STAKE)
