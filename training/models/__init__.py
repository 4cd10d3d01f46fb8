from training.models.challenges import Challenge, Challenger
from training.models.course import FinishedLesson
from training.models.insights import JudgedDeal, Learner, Slip
from training.models.puzzles import Complaint, FirstTry, Puzzle, Solver
from training.models.sets import SEPARATOR, Day, DealSet, Play, Reply, SetDeal, SetEntry

__all__ = [
    "SEPARATOR",
    "Challenge",
    "Challenger",
    "Complaint",
    "Day",
    "DealSet",
    "FinishedLesson",
    "FirstTry",
    "JudgedDeal",
    "Learner",
    "Play",
    "Puzzle",
    "Reply",
    "SetDeal",
    "SetEntry",
    "Slip",
    "Solver",
]
