"""A finished deal laid out once, with the step at which each card is played."""

from dataclasses import dataclass, replace

from games import wording
from games.engine import Deal, card_points
from games.engine.cards import Card
from games.engine.deal import Trick
from games.engine.seats import HANDS, ByHand, HandIndex, hand_after


@dataclass(frozen=True)
class OpenCard:
    card: Card
    # Its index in the deal's plays; None for a card that was never played.
    step: int | None
    from_talon: bool


@dataclass(frozen=True)
class OpenHand:
    index: HandIndex
    name: str
    bid: object
    cards: list[OpenCard]


@dataclass(frozen=True)
class LaidTrick:
    number: int
    # Who played what at which step.
    plays: list[tuple[str, Card, int]]
    # Empty for a trick that a concession cut short.
    winner: str
    points: int


def open_hands(deal: Deal, names: ByHand[str]) -> list[OpenHand]:
    """The hands as they were at the first lead."""
    start = replace(deal, plays=(), conceded=False)
    steps = {card: step for step, card in enumerate(deal.plays)}
    bids = {hand_after(deal.forehand, n): wording.BIDS[bid] for n, bid in enumerate(deal.bids)}
    return [
        OpenHand(
            hand,
            names[hand],
            bids.get(hand, ""),
            [OpenCard(card, steps.get(card), card in deal.talon) for card in start.hand(hand)],
        )
        for hand in HANDS
    ]


def _first_step(number: int, trick: Trick) -> int:
    """The dealer's lead takes no step of its own."""
    return (number - 1) * len(HANDS) - trick.dealer_led


def laid_tricks(deal: Deal, names: ByHand[str]) -> list[LaidTrick]:
    """For a rondo, `names` ends with the dealer's."""
    tricks = (*deal.tricks, deal.trick) if deal.trick.cards else deal.tricks
    return [
        LaidTrick(
            number,
            [
                (names[hand], card, step)
                for step, (hand, card) in enumerate(
                    trick.by_seat.items(), _first_step(number, trick)
                )
            ],
            names[trick.winner] if len(trick.played) == len(HANDS) else "",
            card_points(trick.cards),
        )
        for number, trick in enumerate(tricks, start=1)
    ]
