"""Computer players. They decide from a seat's view alone, so they never see a hidden card.

Importing this package loads neither numba nor numpy: the search is loaded at its first use.
"""

from games.bots.levels import Level, decide

__all__ = ["Level", "decide"]
