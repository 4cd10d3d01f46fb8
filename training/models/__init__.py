from training.models.daily import SEPARATOR, DailyDeal, Day, Entry, Play, Reply
from training.models.puzzles import Complaint, FirstTry, Puzzle, Solver

__all__ = [
    "SEPARATOR",
    "Complaint",
    "DailyDeal",
    "Day",
    "Entry",
    "FirstTry",
    "Play",
    "Puzzle",
    "Reply",
    "Solver",
]
