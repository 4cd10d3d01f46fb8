"""Shows the operator when the computer players' workers die."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from prometheus_client import Counter

from zolesite.models import WorkerDeath

DEATHS = Counter("zole_worker_deaths", "Workers of the computer players that have died")
# A worker that cannot start is tried at least every five minutes, so it dies three times in this.
LATELY = timedelta(minutes=20)
TOO_MANY = 3


def note_deaths(causes: list[str]) -> None:
    WorkerDeath.objects.filter(at__lt=timezone.now() - LATELY).delete()
    WorkerDeath.objects.bulk_create(WorkerDeath(cause=cause) for cause in causes)


def recent_deaths() -> QuerySet[WorkerDeath]:
    return WorkerDeath.objects.filter(at__gte=timezone.now() - LATELY)
