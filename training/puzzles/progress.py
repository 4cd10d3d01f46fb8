"""What someone has tried, and their rating: in the database for a member, else in the session."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Abs, Random
from django.http import HttpRequest

from accounts.models import User
from games.bots.judgement import Choice
from training.models import FirstTry, Puzzle, Solver
from training.puzzles import rating

SESSION_KEY = "puzzles"
MOST_IN_SESSION = 500
# Puzzles this close in rating fit about as well, so two solvers do not get the same row of them.
RATING_SPREAD = 150


@dataclass(frozen=True)
class Try:
    choice: Choice
    rating_change: int


class Progress(ABC):
    @abstractmethod
    def solver(self) -> Solver:
        """Only to be read."""

    @abstractmethod
    def first_try(self, puzzle: Puzzle) -> Try | None: ...

    @abstractmethod
    def record(self, puzzle: Puzzle, choice: Choice) -> bool:
        """False, with nothing changed, unless this was the first try."""

    @abstractmethod
    def untried(self) -> QuerySet[Puzzle]: ...

    def next_puzzle(self, theme: str | None) -> Puzzle | None:
        puzzles = self.untried().filter(theme=theme) if theme else self.untried()
        gap = Abs(F("rating") - self.solver().rating)
        return puzzles.order_by(gap + Random() * float(RATING_SPREAD)).first()


def progress_of(request: HttpRequest) -> Progress:
    if request.user.is_authenticated and not request.user.is_guest:
        return _MembersProgress(request.user, _VisitorsProgress(request))
    return _VisitorsProgress(request)


def columns_of(puzzle: Puzzle, tried: Try) -> dict[str, Any]:
    """Those of a FirstTry."""
    is_right = tried.choice in puzzle.find.answers
    return {"choice": tried.choice, "is_right": is_right, "rating_change": tried.rating_change}


def take_over(request: HttpRequest, user: User) -> None:
    """A new member keeps the rating and the tries that this browser's session has."""
    as_visitor = _VisitorsProgress(request)
    puzzles = Puzzle.objects.in_bulk([int(pk) for pk in as_visitor.kept["tries"]])
    tries = [
        FirstTry(user=user, puzzle=puzzles[int(pk)], **columns_of(puzzles[int(pk)], Try(*tried)))
        for pk, tried in as_visitor.kept["tries"].items()
        if int(pk) in puzzles
    ]
    if tries:
        with transaction.atomic():
            Solver.objects.get_or_create(as_visitor.kept["solver"], user=user)
            FirstTry.objects.bulk_create(tries, ignore_conflicts=True)


def _score(solver: Solver, puzzle: Puzzle, choice: Choice) -> int:
    """Count the try on the unsaved solver, and give the change. A retired puzzle is unrated."""
    if puzzle.retired_at:
        return 0
    before, is_right = solver.rating, choice in puzzle.find.answers
    solver.rating = rating.after_game(before, solver.tries, puzzle.rating, won=is_right)
    solver.tries += 1
    solver.solved += is_right
    return solver.rating - before


class _VisitorsProgress(Progress):
    """It moves no puzzle's rating, as anyone can have any number of sessions."""

    def __init__(self, request: HttpRequest) -> None:
        self.session = request.session
        self.kept = self.session.get(SESSION_KEY, {"solver": {}, "tries": {}})

    def solver(self) -> Solver:
        return Solver(**self.kept["solver"])

    def first_try(self, puzzle: Puzzle) -> Try | None:
        found = self.kept["tries"].get(str(puzzle.pk))
        return Try(*found) if found else None

    def record(self, puzzle: Puzzle, choice: Choice) -> bool:
        if self.first_try(puzzle):
            return False
        solver = self.solver()
        tries = [
            *self.kept["tries"].items(),
            (str(puzzle.pk), [choice, _score(solver, puzzle, choice)]),
        ]
        self.session[SESSION_KEY] = self.kept = {
            "solver": {"rating": solver.rating, "tries": solver.tries, "solved": solver.solved},
            "tries": dict(tries[-MOST_IN_SESSION:]),
        }
        return True

    def untried(self) -> QuerySet[Puzzle]:
        return Puzzle.objects.in_use().exclude(pk__in=list(self.kept["tries"]))


class _MembersProgress(Progress):
    """An answer seen in this browser before logging in is not a first try any more."""

    def __init__(self, user: User, as_visitor: _VisitorsProgress) -> None:
        self.user, self.as_visitor = user, as_visitor

    def solver(self) -> Solver:
        return Solver.objects.filter(user=self.user).first() or Solver()

    def first_try(self, puzzle: Puzzle) -> Try | None:
        if row := self.user.first_tries.filter(puzzle=puzzle).first():
            return Try(row.choice, row.rating_change)
        earlier = self.as_visitor.first_try(puzzle)
        return earlier and Try(earlier.choice, 0)

    @transaction.atomic
    def record(self, puzzle: Puzzle, choice: Choice) -> bool:
        # The solver's lock also makes two answers at once take turns.
        solver, _ = Solver.objects.select_for_update().get_or_create(user=self.user)
        if self.first_try(puzzle):
            return False
        puzzle = Puzzle.objects.select_for_update(no_key=True).get(pk=puzzle.pk)
        before, is_right = solver.rating, choice in puzzle.find.answers
        change = _score(solver, puzzle, choice)
        solver.save(update_fields=["rating", "tries", "solved"])
        self.user.first_tries.create(puzzle=puzzle, **columns_of(puzzle, Try(choice, change)))
        if not puzzle.retired_at and not self.user.is_banned:
            puzzle.rating = rating.after_game(puzzle.rating, puzzle.tries, before, won=not is_right)
            puzzle.tries += 1
            puzzle.save(update_fields=["rating", "tries"])
        return True

    def untried(self) -> QuerySet[Puzzle]:
        return self.as_visitor.untried().exclude(pk__in=self.user.first_tries.values("puzzle"))
