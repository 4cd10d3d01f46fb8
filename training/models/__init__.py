from training.models.daily import SEPARATOR, DailyDeal, DailyEntry, Day, Play, Reply
from training.models.puzzles import Complaint, FirstTry, Puzzle, Solver

__all__ = [
    "SEPARATOR",
    "Complaint",
    "DailyDeal",
    "DailyEntry",
    "Day",
    "FirstTry",
    "Play",
    "Puzzle",
    "Reply",
    "Solver",
]
