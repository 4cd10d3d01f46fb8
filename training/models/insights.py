import msgspec
from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property

from games.bots.decisions import after_choices, choices_made
from games.engine import Deal
from games.models import DealRecord
from training.puzzles.finder import Solution

USER = settings.AUTH_USER_MODEL


class Learner(models.Model):
    """A member who uses insights, and whose deals idle workers therefore judge."""

    user = models.OneToOneField(USER, models.CASCADE, primary_key=True, related_name="+")
    seen_on = models.DateField(db_index=True)

    def __str__(self) -> str:
        return f"Learner {self.pk}"


class JudgedDeal(models.Model):
    """One player's decisions in one deal, in game points. Only that player may see it."""

    user = models.ForeignKey(USER, models.CASCADE, related_name="judged_deals", db_index=False)
    deal = models.ForeignKey(DealRecord, models.CASCADE, related_name="judgements")
    played_at = models.DateTimeField()
    score = models.SmallIntegerField()
    prospects = models.FloatField(help_text="What the best play would bring on average.")
    has_pules = models.BooleanField(help_text="Some were open, and count in the worths.")
    # What was lost in each of `weighing.Part`.
    bidding = models.FloatField()
    burying = models.FloatField()
    declaring = models.FloatField()
    defending = models.FloatField()
    ducking = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "deal"], name="judged_once")]

    def __str__(self) -> str:
        return f"Deal {self.deal_id} of {self.user_id}"


class Slip(models.Model):
    """A choice that cost points beyond doubt. A mistake is a costly one, and becomes a puzzle."""

    judged = models.ForeignKey(JudgedDeal, models.CASCADE, related_name="slips")
    made = models.PositiveSmallIntegerField(help_text="The deal's choices before it.")
    cost = models.FloatField()
    habit = models.CharField(max_length=20, blank=True)
    is_mistake = models.BooleanField()
    content = models.JSONField(help_text="A Solution, whose tempting choice is the one made.")
    due_at = models.DateTimeField(default=timezone.now, help_text="As a puzzle.")
    answer = models.CharField(max_length=10, blank=True, help_text="The latest.")
    is_solved = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Slip {self.pk}"

    @cached_property
    def solution(self) -> Solution:
        return msgspec.convert(self.content, Solution)

    @cached_property
    def position(self) -> Deal:
        played = self.judged.deal.restore().deal
        return after_choices(played.as_dealt, choices_made(played)[: self.made])
