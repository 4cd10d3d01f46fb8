import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from training.models.sets import DealSet

USER = settings.AUTH_USER_MODEL
CODE_BYTES = 6


def new_code() -> str:
    return secrets.token_hex(CODE_BYTES)


class Challenge(DealSet):
    code = models.CharField(max_length=2 * CODE_BYTES, unique=True, default=new_code)
    author = models.ForeignKey(USER, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    days = models.PositiveSmallIntegerField()
    by_link = models.BooleanField(help_text="Anyone with its link may play, a guest too.")
    group = models.CharField(
        max_length=2 * CODE_BYTES, db_index=True, help_text="The code of the first in its row."
    )
    previous = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="next"
    )
    is_announced = models.BooleanField(default=False, db_index=True, help_text="Its result is.")

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("training:challenge", args=[self.code])


class Challenger(models.Model):
    """Someone who was asked to play, or came by the link."""

    challenge = models.ForeignKey(
        Challenge, models.CASCADE, related_name="challengers", db_index=False
    )
    # A guest's result outlives them, under an anonymous name.
    user = models.ForeignKey(USER, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "user"], name="one_challenger")]

    def __str__(self) -> str:
        return f"{self.user_id} in challenge {self.challenge_id}"
