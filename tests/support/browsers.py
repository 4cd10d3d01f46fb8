from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support.programs import require


@contextmanager
def chromium():
    # The headless shell draws no browser around its pages, which halves the tests' time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    program = require(*names, package="chromium-headless-shell")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
