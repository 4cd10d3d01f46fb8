import pytest

from tests.clubs.steps import found
from tests.support.tables import logged_in, make_user


@pytest.fixture
def owner(db):
    return make_user("Rīkotāja")


@pytest.fixture
def desk(owner):
    return logged_in(owner)


@pytest.fixture
def club(desk):
    return found(desk)


@pytest.fixture
def season(club):
    return club.seasons.create(name="Ziema", best=2)
