from typing import Any

from allauth.account.signals import user_logged_in, user_signed_up
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from training.challenges import actions
from training.course import progress as course
from training.models import Challenge, SetEntry
from training.puzzles import progress
from training.signals import set_finished


@receiver(user_signed_up)
def keep_puzzle_progress(request: HttpRequest, user: User, **kwargs: Any) -> None:
    progress.take_over(request, user)


@receiver([user_signed_up, user_logged_in])
def keep_finished_lessons(request: HttpRequest, user: User, **kwargs: Any) -> None:
    course.take_over(request, user)


@receiver(set_finished)
def tell_the_challengers(entry: SetEntry, **kwargs: Any) -> None:
    if entry.user_id and (challenge := Challenge.objects.filter(pk=entry.deal_set_id).first()):
        actions.tell_of_finishing(challenge, entry.user_id)
