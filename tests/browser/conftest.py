"""One browser for all these modules, and a new server for each."""

import pytest

from tests.support.browsers import chromium, patient_page
from tests.support.pages import become


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module", autouse=True)
def own_server(shared_server):
    """So that a module meets no cached page or spent rate limit of another."""
    shared_server.stop()


@pytest.fixture
def new_page(browser, server):
    """Open a page in its own browser context. Script errors and CSP violations fail the test."""
    contexts, problems = [], []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    def new_page(user=None, width=1280, height=800, *, language=None, on=server, **options):
        viewport = {"width": width, "height": height}
        context = browser.new_context(base_url=on.url, viewport=viewport, **options)
        contexts.append(context)
        become(context, user, language)
        context.on("weberror", lambda error: problems.append(error.error.stack))
        context.on("console", note_violation)
        return patient_page(context)

    yield new_page
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture
def page(new_page):
    return new_page()
