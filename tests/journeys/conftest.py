"""One journey for each area. Finer points belong in tests/browser."""

from tests.browser.conftest import browser, new_page, page

__all__ = ["browser", "new_page", "page"]
