"""One server and one browser for all these modules, as each start takes seconds."""

import pytest

from tests.browser.conftest import browser, new_page, page
from tests.support.servers import Server

__all__ = ["browser", "new_page", "page"]


@pytest.fixture(scope="package")
def running_server(django_db_setup):
    with Server() as server:
        yield server
