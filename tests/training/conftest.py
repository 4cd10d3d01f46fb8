from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
import time_machine

from games.bots import basic, pool
from tests.training.steps import make_day

# A Wednesday. In Riga the day changes two hours before it does in UTC.
EVENING = datetime(2027, 1, 13, 23, 30, tzinfo=ZoneInfo("Europe/Riga"))


@pytest.fixture
def now(db):
    with time_machine.travel(EVENING.timestamp(), tick=False) as traveller:
        yield traveller


@pytest.fixture
def day(now):
    return make_day()


@pytest.fixture
def quick_opponents(monkeypatch):
    """`basic` thinks in the workers' place. The browser tests have the real ones."""
    monkeypatch.setattr(pool, "think_fully_sync", lambda view, seed: basic.decide(view))
