"""What every page must pass. With TEST_SCREENSHOTS=FOLDER, each is also pictured there."""

import os
import re
from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.pages import wait_until_whole
from tests.support.reading import unreadable

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
DESKTOP, PHONE, SMALL_PHONE = (1280, 800), (390, 844), (320, 568)
MOST_BYTES = 150_000
TIGHT_SCREENS = [SMALL_PHONE, (568, 320), (768, 1024)]
SCREENS = [SMALL_PHONE, (568, 320), (390, 844), (844, 390), (1024, 768), (1920, 1080)]
# A theme changes only colours and a width only the layout, and colours are slow to measure.
_AXE_RUNS = [
    (DESKTOP, "dark", {"runOnly": ["color-contrast", "link-in-text-block"]}),
    (DESKTOP, "light", {"runOnly": WCAG_22_AA}),
    (
        SMALL_PHONE,
        "light",
        {"runOnly": WCAG_22_AA, "rules": {"color-contrast": {"enabled": False}}},
    ),
]

_VIOLATIONS = """async ([theme, options]) => {
  document.documentElement.dataset.theme = theme;
  const { violations } = await axe.run({ ...options, resultTypes: ["violations"] });
  return violations.flatMap(({ nodes }) => nodes.map((n) => `${n.target}: ${n.failureSummary}`));
}"""

_STAND_STILL = """() => {
  if (!document.adoptedStyleSheets.length) {
    document.adoptedStyleSheets = [new CSSStyleSheet()];
    document.adoptedStyleSheets[0].replaceSync("* { transition: none !important }");
  }
  for (const animation of document.getAnimations()) animation.finish();
}"""

_TOO_WIDE = """() => {
  if (document.documentElement.scrollWidth <= innerWidth) return [];
  const sticksOut = (one) => one.getBoundingClientRect().right > innerWidth;
  const first = [...document.body.querySelectorAll("*")]
    .filter((one) => sticksOut(one) && !sticksOut(one.parentElement));
  return [`it scrolls sideways: ${first.map((one) => one.cloneNode().outerHTML).slice(0, 3)}`];
}"""

# As sent, compressed. A cached file counts as if it were fetched, and a poll counts once.
_WEIGHT = """() => {
  const files = performance.getEntries().filter((one) => one.encodedBodySize);
  const sizes = new Map(files.map((one) => [new URL(one.name).pathname, one.encodedBodySize]));
  return [...sizes.values()].reduce((sum, size) => sum + size);
}"""

# The controls that are off the screen, covered, or smaller than 44 pixels. Overlapped cards need
# a strip of 24. The panel may cover the players' frames.
_OUT_OF_REACH = """() => {
  const hits = (control, x, y) => {
    const found = document.elementFromPoint(x, y);
    if (control.matches(".statistics") && found?.closest(".table-panel")) return true;
    return control.contains(found) || found === control.parentElement && found.matches("li");
  };
  const wanted = ".game :is(button, .button), #menu .tool, .phrases button";
  const problems = [...document.querySelectorAll(wanted)].filter((control) => {
    const box = control.getBoundingClientRect();
    if (!box.width || getComputedStyle(control).visibility === "hidden") return false;
    if (box.left < 0 || box.top < 0) return true;
    if (box.right > innerWidth || box.bottom > innerHeight) return true;
    if (control.dataset.card) {
      const [x, y] = [box.left + 1, box.top + box.height / 3];
      return ![[0, 0], [23, -12], [23, 12]].every(([dx, dy]) => hits(control, x + dx, y + dy));
    }
    if (control.closest(".bar") && document.querySelector("[data-panel=both]")) return false;
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    const edges = [[-21, 0], [21, 0], [0, -21], [0, 21]];
    return !edges.every(([dx, dy]) => hits(control, x + dx, y + dy));
  }).map((control) => control.id || control.textContent);
  for (const box of document.querySelectorAll("html, body, .table-panel-text")) {
    if (box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1) {
      problems.push(`${box.className || box.tagName} scrolls`);
    }
  }
  return problems;
}"""


def assert_accessible(page, name=""):
    """axe finds no WCAG 2.2 AA violation in either theme, nor on a small phone, all the
    text can be read, at twice the size too, and the page is light."""
    wait_until_whole(page)
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    before, found = page.viewport_size, []
    for screen, theme, options in _AXE_RUNS:
        _resize(page, screen)
        found += [f"{screen} {theme} {one}" for one in page.evaluate(_VIOLATIONS, [theme, options])]
        if theme == "light":
            found += [f"{screen} {one}" for one in unreadable(page)]
        _picture(page, name, screen, theme)
    found += [f"on a small phone {one}" for one in page.evaluate(_TOO_WIDE)]
    with large_text(page):
        _resize(page, PHONE)
        assert page.evaluate("matchMedia('(max-width: 13rem)').matches")
        found += [f"with large text {one}" for one in page.evaluate(_TOO_WIDE) + unreadable(page)]
    if (weight := page.evaluate(_WEIGHT)) > MOST_BYTES:
        found.append(f"a first visit takes {weight} bytes")
    page.set_viewport_size(before)
    assert not found, "\n".join([page.url, *found])


@contextmanager
def large_text(page):
    """As when the browser's own setting of the text's size is doubled."""
    session = page.context.new_cdp_session(page)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}})
    yield
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 16, "fixed": 13}})
    session.detach()


def assert_fits(page, name="", screens=SCREENS):
    """At the table nothing scrolls, all can be read, and a thumb can hit every card and button."""
    page.wait_for_load_state()
    found = {}
    for screen in screens:
        _resize(page, screen)
        expect(page.locator(".settling")).to_have_count(0)
        _picture(page, name, screen, "fit")
        if problems := page.evaluate(_OUT_OF_REACH) + unreadable(page):
            found[screen] = problems
    assert not found, f"{name}: {found}"


def _resize(page, screen):
    if page.viewport_size != (size := {"width": screen[0], "height": screen[1]}):
        page.set_viewport_size(size)
    page.evaluate(_STAND_STILL)


def _picture(page, name, screen, detail):
    if name and (folder := os.environ.get("TEST_SCREENSHOTS")):
        stem = re.sub(r"\W+", "-", f"{name} {screen[0]}x{screen[1]} {detail}")
        # Playwright hides the caret with a style, which the content security policy forbids.
        page.screenshot(path=Path(folder) / f"{stem}.png", full_page=True, caret="initial")
