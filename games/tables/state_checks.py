"""What a stored state must satisfy beyond its types, so that no page can trip over it."""

from collections.abc import Iterator, Sized

from games.bots import Level
from games.engine import DECK, Deal
from games.engine.rules import HAND_SIZE, RONDO_SEATS
from games.engine.seats import HANDS, TABLE_SIZES, Lineup
from games.flow.state import Stage, TableRatings, TableState

# Far in the future, yet within what a database can store.
LATEST_TIME = 2**35
_CARDS = frozenset(DECK)
_LEVELS = frozenset(Level)


def check(state: TableState) -> None:
    """Raises ValueError, naming what is wrong."""
    for holds, what in _conditions(state):
        if not holds:
            raise ValueError(f"{what} cannot be right")


def _conditions(state: TableState) -> Iterator[tuple[bool, str]]:
    size, ending, pules = state.options.seats, state.ending, state.tally.pules
    by_seat: list[Sized] = [state.seats, state.tally.totals, *_columns(state.ratings)]
    by_seat += [ending.players, *_columns(ending.ratings)] if ending else []
    for line in state.recent:
        by_seat += [line.outcome.contract_scores, line.outcome.margin_scores, line.pule_scores]
    yield size in TABLE_SIZES and all(len(each) == size for each in by_seat), "the seats"
    yield size == RONDO_SEATS or not state.options.rules.has_rondo, "the rules"
    yield pules.size == size and all(0 <= seat < size for seat in pules.personal), "the pules"
    yield all(line.outcome.declarer in (None, *range(size)) for line in state.recent), "a declarer"
    for ratings in (state.ratings, *([ending.ratings] if ending else ())):
        yield not ratings.changes or None not in ratings.before, "the ratings"
    times = (state.due_at, ending.at if ending else 0)
    yield all(0 <= time < LATEST_TIME for time in times), "the deadline"
    waits_rightly = (
        state.in_session and state.room >= 0 and all(who.is_person for who in state.queue)
    )
    yield waits_rightly or not state.queue, "the queue"
    for who in (*state.occupants, *(ending.players if ending else ())):
        yield who.computer in (("",) if who.is_person else _LEVELS), "a player"
    for deal in filter(None, (state.deal, *state.options.plan.cards)):
        yield _is_sound(deal, size), "the cards"
    if state.in_session:
        yield bool(state.is_full and state.session_id and state.deal_id), "the session"
        yield (state.current_deal.turn is None) == (state.stage is Stage.RESULT), "the stage"
    if state.deal and state.stage is not Stage.DEAL:
        yield bool(state.recent) and state.deal.turn is None, "the result"


def _columns(ratings: TableRatings) -> list[Sized]:
    settled = [ratings.changes, ratings.expected, ratings.forfeited] if ratings.changes else []
    refunds = [ratings.refunds] if ratings.refunds else []
    return [ratings.before, ratings.annulled, *settled, *refunds]


def _is_sound(deal: Deal, size: int) -> bool:
    dealt, gone = [*deal.talon], (*deal.buried, *deal.plays)
    for hand in deal.dealt:
        dealt += hand
    return (
        [len(hand) for hand in deal.dealt] == [HAND_SIZE] * len(HANDS)
        and len(dealt) == len(DECK)
        and set(dealt) == _CARDS
        and len(_CARDS.intersection(gone)) == len(gone)
        and deal.forehand in HANDS
        and deal.lineup == Lineup.led_by(deal.forehand_seat, size)
    )
