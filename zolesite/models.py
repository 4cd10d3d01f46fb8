from django.db import models
from django.utils import timezone


class WorkerDeath(models.Model):
    """A worker of the computer players has died. Stored for `status`, which is another process."""

    at = models.DateTimeField(default=timezone.now)
    cause = models.TextField()

    def __str__(self) -> str:
        return self.cause
