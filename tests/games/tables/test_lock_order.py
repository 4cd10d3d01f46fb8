"""Tables, then accounts, then ratings: any other order can deadlock on PostgreSQL."""

import time

from django.db import transaction

from accounts.models import PlayerManager
from games import tables
from games.flow.state import Stage
from games.models import Incident
from ratings import ledger
from tests.support.tables import moves_of, pinned_deal, play, run_out, seated

DEAL = pinned_deal("lielais ends with 30")


def test_a_table_locks_no_new_account_once_it_holds_ratings(users, monkeypatch, time_machine):
    taken = []
    lock_account, lock_ratings = PlayerManager.lock, ledger.lock
    monkeypatch.setattr(
        PlayerManager, "lock", lambda self, pk: taken.append(pk) or lock_account(self, pk)
    )
    monkeypatch.setattr(
        ledger, "lock", lambda *ids, **how: taken.append("ratings") or lock_ratings(*ids, **how)
    )
    table = seated(users, DEAL)
    play(table, users, moves_of(DEAL)[:6])
    time_machine.move_to(time.time())
    while tables.load(table.pk).stage is not Stage.WAITING and tables.load(table.pk).people:
        taken.clear()
        with transaction.atomic():
            run_out(table, time_machine)
        split = taken.index("ratings") if "ratings" in taken else len(taken)
        assert set(taken[split:]) - {"ratings"} <= set(taken[:split])
    assert Incident.objects.filter(lapse="quit").exists()
