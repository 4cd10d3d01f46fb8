import random
import time

import pytest
import time_machine

from tests.support.tables import logged_in, make_user
from tournaments import draw
from tournaments.models import Series


@pytest.fixture
def traveller(db):
    with time_machine.travel(time.time(), tick=False) as traveller:
        yield traveller


@pytest.fixture
def lot(monkeypatch):
    """Seeds the draw."""
    rng = random.Random(1)
    monkeypatch.setattr(draw, "lot", rng)
    return rng


@pytest.fixture
def no_series(db):
    Series.objects.all().delete()


@pytest.fixture
def organiser(db):
    return make_user("Rīkotāja")


@pytest.fixture
def desk(organiser):
    return logged_in(organiser)
