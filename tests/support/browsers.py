from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support.programs import require

_MARK_WHILE_LOADING = """
  const mark = () =>
    document.documentElement?.toggleAttribute("data-loading", document.readyState !== "complete");
  new MutationObserver(mark).observe(document, { childList: true });
  document.addEventListener("readystatechange", mark);
"""


@contextmanager
def chromium():
    # The headless shell draws no browser around its pages, which halves the tests' time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    program = require(*names, package="chromium-headless-shell")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


def patient_page(context):
    """Its every step waits until the page has loaded. Playwright itself acts as soon as a control
    shows, which after a link may be before the scripts that answer it have run."""
    page = context.new_page()
    page.add_init_script(f"{{{_MARK_WHILE_LOADING}}}")
    page.add_locator_handler(page.locator("html[data-loading]"), lambda: None)
    return page
