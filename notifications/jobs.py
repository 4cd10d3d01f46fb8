from django.utils import timezone

from notifications.models import Notification
from realtime.background import drain, every

ROWS_AT_ONCE = 500


@every(600)
async def forget_the_expired() -> None:
    await drain(_forget_some)


def _forget_some() -> bool:
    expired = Notification.objects.filter(expires_at__lt=timezone.now())
    doomed = list(expired.values_list("pk", flat=True)[:ROWS_AT_ONCE])
    Notification.objects.filter(pk__in=doomed).delete()
    return len(doomed) == ROWS_AT_ONCE
