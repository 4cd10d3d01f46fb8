"""Which lessons someone has finished: in the database for a member, else in the session."""

from dataclasses import dataclass

from django.http import HttpRequest

from accounts.models import User
from training.course.screens import BASICS, COURSE
from training.course.script import Lesson
from training.models import FinishedLesson

SESSION_KEY = "course"


@dataclass(frozen=True)
class Progress:
    keys: frozenset[str]

    @property
    def lessons(self) -> list[tuple[int, Lesson, bool]]:
        """Each with its number, and whether it is finished."""
        return [(number, each, each.key in self.keys) for number, each in enumerate(COURSE, 1)]

    @property
    def done(self) -> int:
        return sum(is_done for _, _, is_done in self.lessons)

    @property
    def next_number(self) -> int | None:
        return next((number for number, _, is_done in self.lessons if not is_done), None)

    @property
    def next_lesson(self) -> Lesson | None:
        return COURSE[self.next_number - 1] if self.next_number else None

    @property
    def can_play(self) -> bool:
        return COURSE[BASICS - 1].key in self.keys


def progress_of(request: HttpRequest) -> Progress:
    if member := _member(request):
        return Progress(frozenset(member.finished_lessons.values_list("lesson", flat=True)))
    return Progress(frozenset(request.session.get(SESSION_KEY, ())))


def finish(request: HttpRequest, lesson: Lesson) -> None:
    if member := _member(request):
        _store(member, [lesson.key])
    else:
        request.session[SESSION_KEY] = sorted({*request.session.get(SESSION_KEY, ()), lesson.key})


def take_over(request: HttpRequest, user: User) -> None:
    """A member keeps what they finished in this browser before signing up or logging in."""
    _store(user, request.session.pop(SESSION_KEY, []))


def _member(request: HttpRequest) -> User | None:
    user = request.user
    return user if user.is_authenticated and not user.is_guest else None


def _store(user: User, keys: list[str]) -> None:
    rows = [FinishedLesson(user=user, lesson=key) for key in keys]
    FinishedLesson.objects.bulk_create(rows, ignore_conflicts=True)
