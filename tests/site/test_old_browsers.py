"""The table's files use nothing known to be missing from Safari 15.4, Firefox 115 or Chrome 108."""

import re
from pathlib import Path

from django.contrib.staticfiles import finders

from tests.support.tables import logged_in, seated

TOO_NEW = {
    ".css": [
        r":has\(",
        r"@container|\dcq(w|h|i|b|min|max)\b",
        r"color-mix\(|light-dark\(|subgrid|@starting-style|\dr?lh\b",
        r"@media[^{]*[<>]",
        r"^\s*&",
    ],
    ".js": [
        r":has\(",
        r"\.aria[A-Z]",
        r"\.(toSorted|toReversed|with|groupBy|withResolvers|showPopover|checkVisibility)\(",
        r"AbortSignal\.|requestIdleCallback|\(\?<[=!]",
    ],
}
# It only lines a label up with its box, and the same file has a fallback.
GUARDED = re.compile(r"label:has\(|not selector\(:has\(")


def test_the_tables_styles_and_scripts_avoid_newer_features(users):
    page = logged_in(users[0]).get(seated(users).get_absolute_url()).text
    names = re.findall(r'"/static/((?!django_htmx)[^"]+\.(?:css|js))"', page)
    assert len(names) > 20
    found = []
    for name in names:
        path = Path(finders.find(name))
        text = GUARDED.sub("", path.read_text())
        found += [(name, new) for new in TOO_NEW[path.suffix] if re.search(new, text, re.MULTILINE)]
        if text.count(" mask:") != text.count("-webkit-mask:"):
            found.append((name, "a mask without its prefix"))
    assert not found
