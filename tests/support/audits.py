"""What every page must pass. With TEST_SCREENSHOTS=FOLDER, each is also pictured there."""

import os
import re
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
DESKTOP, SMALL_PHONE = (1280, 800), (320, 568)
SCREENS = [SMALL_PHONE, (390, 844), (568, 320), (844, 390), (1920, 1080)]

_VIOLATIONS = """async ([theme, runOnly]) => {
  document.documentElement.dataset.theme = theme;
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
  return violations.flatMap(({ nodes }) => nodes.map((n) => `${n.target}: ${n.failureSummary}`));
}"""

_STAND_STILL = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("*, ::before, ::after { transition: none !important }");
  document.adoptedStyleSheets = [sheet];
  for (const animation of document.getAnimations()) animation.finish();
}"""

# The controls that are off the screen, or have no 24-pixel square that a finger can hit.
_OUT_OF_REACH = """() => {
  const hits = (control, x, y) => {
    const found = document.elementFromPoint(x, y);
    return control.contains(found) || found === control.parentElement && found.matches("li");
  };
  const wanted = "#hand button, #prompt button, #toolbar button, #panel-actions .button";
  const problems = [...document.querySelectorAll(wanted)].filter((control) => {
    const box = control.getBoundingClientRect();
    if (!box.width) return false;
    const [x, y] = [box.left + 1, box.top + box.height / 2];
    if (box.right > innerWidth || box.bottom > innerHeight) return true;
    return ![[0, 0], [23, -12], [23, 12]].every(([dx, dy]) => hits(control, x + dx, y + dy));
  }).map((control) => control.id);
  for (const box of document.querySelectorAll("html, body, .table-panel-text")) {
    if (box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1) {
      problems.push(`${box.className || box.tagName} scrolls`);
    }
  }
  return problems;
}"""


def assert_accessible(page, name=""):
    """axe finds no WCAG 2.2 AA violation in either theme, and nothing scrolls sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = []
    for screen in _resized(page, [DESKTOP, SMALL_PHONE]):
        # A theme changes nothing but colours.
        for theme, rules in [
            ("dark", ["color-contrast", "link-in-text-block"]),
            ("light", WCAG_22_AA),
        ]:
            found += [
                f"{screen} {theme} {one}" for one in page.evaluate(_VIOLATIONS, [theme, rules])
            ]
            _picture(page, name, screen, theme)
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            found.append(f"{screen} scrolls sideways")
    assert not found, "\n".join([page.url, *found])


def assert_fits_every_screen(page, name=""):
    """At the table nothing scrolls, and a thumb can hit every card and button."""
    found = {}
    for screen in _resized(page, SCREENS):
        _picture(page, name, screen, "fit")
        if problems := page.evaluate(_OUT_OF_REACH):
            found[screen] = problems
    assert not found, f"{name}: {found}"


def _resized(page, screens):
    before = page.viewport_size
    for width, height in screens:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(_STAND_STILL)
        yield f"{width}x{height}"
    page.set_viewport_size(before)


def _picture(page, name, *details):
    if name and (folder := os.environ.get("TEST_SCREENSHOTS")):
        stem = re.sub(r"\W+", "-", " ".join([name, *details]))
        page.screenshot(path=Path(folder) / f"{stem}.png", full_page=True)
