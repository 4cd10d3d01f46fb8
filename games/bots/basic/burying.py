"""What a lielais buries: points go home, plain suits are emptied, aces and trumps stay."""

from games.bots.bits import ACES, COURTS, PLAIN_SUITS, TRUMPS, count, points, weakest

# In card points.
TRUMP_COST = 12
COURT_COST = 10
VOID_WORTH = 5
LONE_ACE_WORTH = 16
# Each other card of its suit makes it likelier that an ace is trumped.
ACE_ESCORT_COST = 4
NO_MERIT = -1000


def burial_merit(ten: int, pair: int) -> int:
    merit = points(pair) - TRUMP_COST * count(pair & TRUMPS) - COURT_COST * count(pair & COURTS)
    for plain in PLAIN_SUITS:
        kept = ten & ~pair & plain
        if not kept:
            merit += VOID_WORTH
        elif kept & ACES:
            merit += LONE_ACE_WORTH - ACE_ESCORT_COST * (count(ten & plain) - 1)
    return merit


def best_burial(ten: int, buried: int) -> int:
    """The best pair of the ten cards that includes the one already buried, if there is one."""
    best, best_merit = 0, NO_MERIT
    firsts = ten
    while firsts:
        first = weakest(firsts)
        firsts ^= first
        seconds = firsts
        while seconds:
            pair = first | weakest(seconds)
            seconds &= ~pair
            merit = burial_merit(ten, pair)
            if merit > best_merit and pair & buried == buried:
                best, best_merit = pair, merit
    return best
