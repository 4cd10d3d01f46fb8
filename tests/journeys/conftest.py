"""One journey for each area. A second one is marked slow, and finer points go in tests/browser."""

from tests.browser.conftest import browser, new_page, page

__all__ = ["browser", "new_page", "page"]
