import pytest
import time_machine
from django.utils import timezone

from tests.moderation.steps import make_moderator
from tests.support.tables import logged_in


@pytest.fixture
def now(db):
    with time_machine.travel(timezone.now().replace(microsecond=0), tick=False) as traveller:
        yield traveller


@pytest.fixture
def moderator(db):
    return make_moderator()


@pytest.fixture
def desk(moderator):
    """The moderator's browser."""
    return logged_in(moderator)
