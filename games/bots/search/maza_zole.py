"""Whether a mazā zole can be made, with all cards visible and best play by all."""

from games.bots.bits import legal, weakest
from games.bots.position import Masks, Position, from_declarer, next_seat, trick_winner
from games.bots.search.jit import compiled, inner
from games.bots.search.ordering import run_of
from games.bots.search.transpositions import Transpositions, key_of, recall, remember

LOST, MADE = 0, 1


@compiled("i8(i8[::1], i8, i8, i8, i8, i8, i8)")
def _search(
    table: Transpositions, own: int, left: int, right: int, seat: int, lead: int, second: int
) -> int:
    """Seat 0 is the declarer."""
    hands = (own, left, right)
    live = own | left | right | lead | second
    key = 0
    if not lead:
        key = key_of(hands, seat)
        low, high = recall(table, key, LOST if live else MADE, MADE)
        if low == high:
            return low
    wanted, result = (MADE, LOST) if seat == 0 else (LOST, MADE)
    cards = legal(hands[seat], lead)
    while cards and result != wanted:
        card = weakest(cards)
        cards &= ~run_of(card, hands[seat], live)
        turn, new_lead, new_second = next_seat(seat), lead or card, card if lead else 0
        if second:
            turn, new_lead, new_second = trick_winner(seat, lead, second, card), 0, 0
        result = LOST
        if not second or turn != 0:
            a, b, c = own & ~card, left & ~card, right & ~card
            result = _search(table, a, b, c, turn, new_lead, new_second)
    if not lead:
        remember(table, key, result, result)
    return result


@inner
def can_be_made(table: Transpositions, position: Position, hands: Masks) -> bool:
    """`table` must not be one that the solver of card points uses."""
    if position.taken[position.declarer]:
        return False
    return _search(table, *from_declarer(position, hands)) == MADE
