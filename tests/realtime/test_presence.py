from datetime import timedelta

import pytest
import time_machine
from django.db import transaction
from django.utils import timezone

from games import tables
from realtime.presence import Heartbeat, online_users, outage_ended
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


@pytest.mark.django_db(transaction=True)
def test_a_fault_that_another_thread_meets_during_a_beat_is_not_forgotten():
    heartbeat, announced = Heartbeat(), []

    def fail_once_the_clocks_have_restarted(**kwargs):
        if not announced:
            transaction.on_commit(heartbeat.interrupt)
        announced.append(kwargs["cut_off"])

    outage_ended.connect(fail_once_the_clocks_have_restarted)
    try:
        heartbeat.beat(frozenset())
        assert not heartbeat.is_steady
        heartbeat.beat(frozenset())
    finally:
        outage_ended.disconnect(fail_once_the_clocks_have_restarted)
    assert heartbeat.is_steady
    assert announced == [None, None]
