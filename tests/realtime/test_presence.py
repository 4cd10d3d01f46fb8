from datetime import timedelta

import time_machine
from django.utils import timezone

from games import tables
from realtime.presence import Heartbeat, online_users
from tests.support.tables import seated


def test_a_system_clock_set_back_is_an_outage(users):
    heartbeat = Heartbeat()
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        table = seated(users)
        heartbeat.beat(frozenset([users[0].pk]))
        heartbeat.beat(frozenset())
        traveller.shift(timedelta(hours=-1))
        assert not heartbeat.is_steady
        heartbeat.beat(frozenset())
        assert heartbeat.is_steady
        assert tables.load(table.pk).due_at == timezone.now().timestamp() + 30
        traveller.shift(5)
        assert not online_users().exists()
