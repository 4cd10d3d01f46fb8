from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from games.bots.decisions import after_choices
from games.engine import Deal
from games.engine.shuffle import commitment, new_seed
from training.sets import dealing

USER = settings.AUTH_USER_MODEL
# Between the choices of a deal, where they are stored as text.
SEPARATOR = ","


class DealSet(models.Model):
    """What a day and a challenge have in common."""

    seed = models.CharField(max_length=64, default=new_seed, help_text="Secret until it is over.")
    size = models.PositiveSmallIntegerField(default=dealing.DEALS_A_DAY)
    closes_at = models.DateTimeField(help_text="A deal that ends later is unranked.")

    def __str__(self) -> str:
        return f"Deal set {self.pk}"

    @property
    def is_closed(self) -> bool:
        return timezone.now() >= self.closes_at


class Day(DealSet):
    """A day's deals. It is made a day ahead, so show it only through `training.daily.days`."""

    date = models.DateField(unique=True)
    is_ready = models.BooleanField(default=False)
    claimed_until = models.DateTimeField(
        null=True, blank=True, help_text="No other process deals it before then."
    )
    is_settled = models.BooleanField(default=False, help_text="Its entries hold their results.")

    def __str__(self) -> str:
        return self.date.isoformat()

    def get_absolute_url(self) -> str:
        return reverse("training:day", args=[self.date])

    @property
    def commitment(self) -> str:
        return commitment(self.seed)


class SetDeal(models.Model):
    deal_set = models.ForeignKey(DealSet, models.CASCADE, related_name="deals")
    number = models.PositiveSmallIntegerField()
    draw = models.PositiveSmallIntegerField(help_text="Which shuffle of the set's seed it is.")
    deck = models.CharField(max_length=80)

    class Meta:
        ordering = ["deal_set_id", "number"]
        constraints = [models.UniqueConstraint(fields=["deal_set", "number"], name="one_set_deal")]

    def __str__(self) -> str:
        return gettext("Deal %(number)s") % {"number": self.number}

    @property
    def cards(self) -> Deal:
        return dealing.laid_out(self.deck, self.number)


class Reply(models.Model):
    """An opponent's decision. The first one stored for a position is everyone's."""

    deal = models.ForeignKey(SetDeal, models.CASCADE, related_name="replies", db_index=False)
    history = models.CharField(max_length=120, blank=True)
    choice = models.CharField(max_length=10)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deal", "history"], name="one_reply")]

    def __str__(self) -> str:
        return f"Reply {self.pk}"


class SetEntry(models.Model):
    """One attempt at a set: a player's, or that of a computer level as a yardstick."""

    deal_set = models.ForeignKey(DealSet, models.CASCADE, related_name="entries")
    user = models.ForeignKey(USER, models.CASCADE, "set_entries", null=True, blank=True)
    level = models.CharField(max_length=8, blank=True)
    is_ranked = models.BooleanField()
    ranked_deals = models.PositiveSmallIntegerField(
        default=0, help_text="Finished in time. They still count if the rest come too late."
    )
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)
    scores = models.JSONField(default=list, help_text="Of its finished plays, for a quick recount.")
    permille = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Matchpoints, once the day is settled."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "deal_set"], name="one_attempt"),
            models.UniqueConstraint(
                fields=["deal_set", "level"], condition=models.Q(user=None), name="one_yardstick"
            ),
        ]
        indexes = [models.Index(fields=["deal_set", "user", "permille"], name="entries_of_a_week")]

    def __str__(self) -> str:
        return f"Set entry {self.pk}"


class Play(models.Model):
    """An entry's go at one deal."""

    entry = models.ForeignKey(SetEntry, models.CASCADE, related_name="plays", db_index=False)
    deal = models.ForeignKey(SetDeal, models.CASCADE, related_name="plays")
    history = models.CharField(max_length=120, blank=True, help_text="It holds hidden cards.")
    # These are written when it ends.
    finished_at = models.DateTimeField(null=True, blank=True)
    bid = models.CharField(max_length=10, blank=True, help_text="Empty if the turn never came.")
    contract = models.CharField(max_length=10, blank=True)
    score = models.SmallIntegerField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "deal"], name="one_play")]

    def __str__(self) -> str:
        return f"Play {self.pk}"

    def restore(self) -> Deal:
        return after_choices(self.deal.cards, filter(None, self.history.split(SEPARATOR)))
