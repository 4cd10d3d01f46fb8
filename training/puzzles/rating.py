"""Elo's formula, with a solver and a puzzle as the two sides. No Django."""

START = 1300
LOWEST, HIGHEST = 400, 3000
SCALE = 400
# The step shrinks from the first to the last as tries add up, and is halved after HALF_AT of them.
FIRST_STEP, LAST_STEP, HALF_AT = 120, 20, 8


def after_game(own: int, tries: int, other: int, *, won: bool) -> int:
    """The new rating of one side, which had so many tries before."""
    expected = 1 / (1 + 10 ** ((other - own) / SCALE))
    step = max(FIRST_STEP / (1 + tries / HALF_AT), LAST_STEP)
    return min(max(round(own + step * (won - expected)), LOWEST), HIGHEST)
