from tests.browser.conftest import browser, new_page, page, running_server

__all__ = ["browser", "new_page", "page", "running_server"]
