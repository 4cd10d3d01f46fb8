"""A deal as a row of whole decisions, in which a burial is one and not two."""

from collections.abc import Iterable, Iterator

from games.bots.judgement import Choice, choice_of, moves_of
from games.engine import Action, Deal, IllegalMoveError, Move
from games.engine.moves import Violation


def after_choice(deal: Deal, choice: Choice) -> Deal:
    """The deal once the seat in turn has chosen. Raises IllegalMoveError."""
    seat = deal.turn
    if seat is None:
        raise IllegalMoveError(Violation.DEAL_OVER)
    for move in moves_of(choice, deal.phase):
        deal = deal.after(seat, move)
    return deal


def after_choices(deal: Deal, choices: Iterable[Choice]) -> Deal:
    for choice in choices:
        deal = after_choice(deal, choice)
    return deal


def choices_made(deal: Deal) -> list[Choice]:
    burial = [choice_of(Move(Action.BURY, card) for card in deal.buried)] if deal.buried else []
    return [*(bid.value for bid in deal.bids), *burial, *deal.plays]


def decisions(deal: Deal) -> Iterator[tuple[Deal, Choice]]:
    """Each point at which a seat had more than one choice, with the one that it made."""
    before = deal.as_dealt
    for choice in choices_made(deal):
        if len(before.legal_moves()) > 1:
            yield before, choice
        before = after_choice(before, choice)
