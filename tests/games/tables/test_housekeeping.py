import pytest
from django.utils import timezone

from games.models import ChatLine
from games.tables import housekeeping
from tests.support.servers import Server, eventually


@pytest.mark.django_db(transaction=True)
def test_one_round_of_the_purge_clears_any_backlog():
    long_ago = timezone.now() - 2 * housekeeping.CHAT_KEPT
    lines = [ChatLine(at=long_ago) for _ in range(3 * housekeeping.ROWS_AT_ONCE + 1)]
    ChatLine.objects.bulk_create([*lines, ChatLine()])
    with Server():
        eventually(lambda: ChatLine.objects.count() == 1)
