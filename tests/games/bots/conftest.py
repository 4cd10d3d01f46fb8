from importlib import import_module
from pathlib import Path

from django.core.files import locks

# Workers collect these tests at the same moment. One compiles the search, and the others load it.
with Path(__file__).open() as turn:
    locks.lock(turn, locks.LOCK_EX)
    import_module("games.bots.search.strong")
