import pytest

from tests.support.browsers import chromium
from tests.support.programs import require
from tests.support.sites import Site
from zolesite.load.services import PostgreSQL, Redis, postgresql_path


@pytest.fixture(scope="session")
def postgresql():
    require("initdb", package="postgresql", path=postgresql_path())
    with PostgreSQL(durable=False) as server:
        yield server


@pytest.fixture(scope="session")
def redis():
    require("redis-server", package="redis-server")
    with Redis() as server:
        yield server


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser
