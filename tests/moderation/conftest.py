import pytest
import time_machine
from django.utils import timezone

from moderation.models import Case
from tests.moderation.steps import (
    make_moderator,
    report,
)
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


@pytest.fixture
def case(users):
    report(users[1], users[0])
    return Case.objects.get()
