import pytest

from accounts.models import Owner
from tests.support.tables import logged_in, make_user


@pytest.fixture
def owner(db):
    return make_user("Saimniece", is_staff=True, is_superuser=True)


@pytest.fixture
def office(owner):
    """The owner's browser."""
    return logged_in(owner)


@pytest.fixture
def named(db):
    return Owner.objects.create(name="Zoles biedrība", email="zole@example.org")
