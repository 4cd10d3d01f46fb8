from django.conf import settings
from django.db import models


class Server(models.Model):
    """A running server process. One that stops renewing `seen_at` has died."""

    id = models.UUIDField(primary_key=True)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.id)


class Presence(models.Model):
    """A person with a page open on a server, or who closed their last one there at `left_at`."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="presences")
    server = models.ForeignKey(Server, models.CASCADE, related_name="presences")
    left_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "server"], name="one_presence")]

    def __str__(self) -> str:
        return f"{self.user_id} on {self.server_id}"
