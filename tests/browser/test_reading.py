"""The search for unreadable text, which every page's audit runs, finds each kind of fault."""

import pytest

from tests.support.reading import unreadable

DOTS = "overflow: hidden; text-overflow: ellipsis; white-space: nowrap"
OVER = "position: absolute; top: 0; left: 0"


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        (f'<p style="width: 2em; {DOTS}">Bērziņš</p>', "cut off"),
        (f'<p style="width: 2em; {DOTS}">Anna_Marija_Ozoliņa1</p>', "cut off"),
        (f'<p style="width: 6em; {DOTS}">Anna_Marija_Ozoliņa1</p>', None),
        ('<p style="width: 1em; height: 1.2em; overflow: hidden">a b c</p>', "cut off"),
        ('<p style="width: 1em; overflow-wrap: anywhere">Pēteris</p>', "squeezed"),
        ('<p style="width: 1em; height: 1.2em; overflow: auto">a b c</p>', None),
        ('<p style="margin-left: -2em">Bērziņš</p>', "cut off"),
        (
            f'<b>Anna</b><i id="lid" style="{OVER}; padding: 3em; background: red"></i>',
            "covered by lid",
        ),
        (f'<b>Anna</b><i style="{OVER}; padding: 3em"></i>', None),
        (f'<b>Anna</b><span id="lid" style="{OVER}">Anna</span>', "covered by lid"),
        (
            f'<p style="height: 300vh"></p><p style="position: relative"><i>Anna</i><b id="lid" '
            f'style="{OVER}; padding: 3em; background: red"></b></p>',
            "covered by lid",
        ),
    ],
)
def test_it_finds(browser, html, fault):
    with browser.new_page() as page:
        page.set_content(f'<!DOCTYPE html><body style="margin: 0">{html}')
        assert [found.partition(" is ")[2] for found in unreadable(page)] == [fault] * bool(fault)
