from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Friendship(models.Model):
    """A request is one row. Accepting it adds the opposite one, so a list needs only `user`."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="friendships", db_index=False
    )
    friend = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    accepted = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "friend"], name="one_friendship")]

    def __str__(self) -> str:
        return f"{self.user_id} and {self.friend_id}"


class Inviters(models.TextChoices):
    ACQUAINTANCES = "acquaintances", _("Friends, and those I have played with")
    FRIENDS = "friends", _("Only friends")
    NOBODY = "nobody", _("Nobody")


class Preferences(models.Model):
    """An account without a row has the defaults."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="preferences"
    )
    inviters = models.CharField(max_length=13, choices=Inviters, default=Inviters.ACQUAINTANCES)
    hides_online = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Preferences of {self.user_id}"
