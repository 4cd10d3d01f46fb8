import asyncio
from concurrent.futures import ThreadPoolExecutor

from django.utils import timezone

from accounts.models import Owner
from notifications.models import Delivery, Notification
from notifications.push import outbox, posting
from realtime.background import drain, every
from realtime.database import in_database

ROWS_AT_ONCE = 500


# Its own threads, so that a slow push service holds up nothing else.
_posters = ThreadPoolExecutor(outbox.AT_ONCE, thread_name_prefix="push")


@every(1)
async def send_pushes() -> None:
    while await in_database(outbox.deliveries_due(timezone.now()).exists):
        if not (due := await in_database(outbox.claim_due)):
            break
        contact = await in_database(Owner.contact)
        await asyncio.gather(*(_send(delivery, contact) for delivery in due))


async def _send(delivery: Delivery, contact: str) -> None:
    outcome = await asyncio.wrap_future(_posters.submit(posting.post, delivery, contact))
    await in_database(outbox.settle, delivery, outcome)


@every(600)
async def forget_the_expired() -> None:
    await drain(_forget_some)


def _forget_some() -> bool:
    expired = Notification.objects.filter(expires_at__lt=timezone.now())
    doomed = list(expired.values_list("pk", flat=True)[:ROWS_AT_ONCE])
    Notification.objects.filter(pk__in=doomed).delete()
    return len(doomed) == ROWS_AT_ONCE
