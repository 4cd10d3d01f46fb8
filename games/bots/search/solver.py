"""The exact card points of a lielais or zole, with all cards visible and best play by all.

A null-window search ("can the declarer take `need` more?") closes in on the value. Inside it the
seats are turned so that the declarer is seat 0.
"""

from games.bots.bits import (
    BLANKS,
    FAT,
    JACK_POINTS,
    TEN_POINTS,
    TRUMPS,
    above,
    count,
    legal,
    points,
    strongest,
    weakest,
)
from games.bots.position import (
    Masks,
    Position,
    from_declarer,
    next_seat,
    previous_seat,
    trick_winner,
)
from games.bots.search.jit import compiled, inner
from games.bots.search.ordering import next_try
from games.bots.search.transpositions import Transpositions, key_of, recall, remember
from games.engine.cards import TOTAL_POINTS


@inner
def _least_points(hand: int, cards: int) -> int:
    """No more than the points in a hand's cheapest so many cards."""
    counting, fat = cards - count(hand & BLANKS), cards - count(hand & ~FAT)
    return JACK_POINTS * max(counting, 0) + (TEN_POINTS - JACK_POINTS) * max(fat, 0)


@inner
def _sure_bounds(own: int, left: int, right: int) -> tuple[int, int]:
    """Trumps above all of the other side's are certain to take their tricks."""
    masters = own & TRUMPS & above(strongest(left | right))
    caught = _least_points(left, count(masters)) + _least_points(right, count(masters))
    lost = (left | right) & TRUMPS & above(strongest(own))
    return points(masters) + caught, points((own | left | right) ^ lost)


@compiled("i8(i8[::1], i8, i8, i8, i8, i8, i8, i8)")
def _search(
    table: Transpositions,
    own: int,
    left: int,
    right: int,
    seat: int,
    lead: int,
    second: int,
    need: int,
) -> int:
    """A bound on the declarer's points from here on: lower if it meets `need`, else upper.

    The hands are separate numbers because that makes the recursion cheaper than a tuple does.
    """
    hands = (own, left, right)
    live = own | left | right | lead | second
    key = low = high = 0
    if not lead:
        if count(own) == 1:
            last = previous_seat(seat)
            winner = trick_winner(last, hands[seat], hands[next_seat(seat)], hands[last])
            return points(live) if winner == 0 else 0
        low, high = _sure_bounds(own, left, right)
        if low < need <= high:
            key = key_of(hands, seat)
            low, high = recall(table, key, low, high)
        if not low < need <= high:
            return low if low >= need else high

    # The defenders want few points, so their values are negated for one loop to serve both sides.
    sign, goal = (1, need) if seat == 0 else (-1, 1 - need)
    best = -TOTAL_POINTS - 1
    cards = legal(hands[seat], lead)
    while cards and best < goal:
        card, run, best_of_run = next_try(cards, hands, seat, lead, second)
        cards ^= run
        turn, gain, new_lead, new_second = next_seat(seat), 0, lead or card, card if lead else 0
        if second:
            turn, new_lead, new_second = trick_winner(seat, lead, second, card), 0, 0
            gain = points(lead | second | card) if turn == 0 else 0
        value = gain
        if live != lead | second | card:
            a, b, c = own & ~card, left & ~card, right & ~card
            value += _search(table, a, b, c, turn, new_lead, new_second, need - gain)
        value *= sign
        best = max(best, value)
        # A neighbour plays just the same, so it can do better only by the difference in points.
        run = 0 if best_of_run or value >= goal else run ^ card
        while run:
            other = weakest(run)
            run ^= other
            bound = value + abs(points(other) - points(card))
            if bound < goal:
                best = max(best, bound)
            else:
                cards |= other

    best *= sign
    if not lead:
        low, high = (best, high) if best >= need else (low, best)
        remember(table, key, low, high)
    return best


@compiled("i8(i8[::1], i8, i8, i8, i8, i8, i8, i8)")
def _close_in(
    table: Transpositions,
    own: int,
    left: int,
    right: int,
    seat: int,
    lead: int,
    second: int,
    guess: int,
) -> int:
    low, high = 0, points(own | left | right | lead | second)
    while low < high:
        need = min(max(guess, low + 1), high)
        guess = _search(table, own, left, right, seat, lead, second, need)
        low, high = (guess, high) if guess >= need else (low, guess)
    return low


@inner
def solve(
    table: Transpositions, position: Position, hands: Masks, guess: int = TOTAL_POINTS // 2
) -> int:
    """The card points in all the declarer's tricks, past and to come. A near guess saves time."""
    banked = points(position.taken[position.declarer])
    return banked + _close_in(table, *from_declarer(position, hands), guess - banked)


def reaches(table: Transpositions, position: Position, hands: Masks, goal: int) -> bool:
    """Whether `solve` would give `goal` or more, which is quicker to find out."""
    need = goal - points(position.taken[position.declarer])
    left = points(hands[0] | hands[1] | hands[2] | position.lead | position.second)
    if not 0 < need <= left:
        return need <= 0
    return _search(table, *from_declarer(position, hands), need) >= need
