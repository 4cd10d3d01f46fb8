"""Turns the site's SVG files into the pieces of the preview pictures, and draws the site's own.

`make artwork` runs it.
"""

import io
import re
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from games.board.marks import SIGNS
from games.engine import DECK
from zolesite.previews.canvas import ARTWORK, CARD_HEIGHT, CARD_WIDTH, SIGN_SIZE
from zolesite.previews.drawing import draw
from zolesite.previews.pictures import Poster

STATIC = Path(__file__).parent.parent / "static"
SITE = Poster("Zole", ("Latviešu kāršu spēle tiešsaistē", "Ar draugiem vai pret datoru"))
IN_A_ROW = "body { display: flex; align-items: start; margin: 0 } svg { flex: none }"
STROKED = 'fill="none" stroke="#000" stroke-linecap="square" stroke-width="1.7"'


def row(page: Page, file: str, view: str, size: tuple[int, int], *tiles: str) -> Image.Image:
    """The tiles side by side, each of which may use the file's ids. With none, the file itself."""
    source = (STATIC / file).read_text()
    box = f'<svg viewBox="{view}" width="{size[0]}" height="{size[1]}">'
    if not tiles:
        tiles, source = (re.sub("</?svg[^>]*>", "", source),), ""
    drawn = "".join(f"{box}{tile}</svg>" for tile in tiles)
    page.set_viewport_size({"width": size[0] * len(tiles), "height": size[1]})
    page.set_content(f"<style>{IN_A_ROW}</style>{drawn}{source}")
    return Image.open(io.BytesIO(page.screenshot(omit_background=True))).convert("RGBA")


def main() -> None:
    faces = [f'<use href="#{card}"/>' for card in DECK]
    signs = [f'<use href="#{sign}" {STROKED}/>' for sign in SIGNS]
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        coloured = {
            "cards": row(page, "games/cards.svg", "0 0 100 140", (CARD_WIDTH, CARD_HEIGHT), *faces),
            "logo": row(page, "site/logo.svg", "0 0 64 64", (192, 192)),
        }
        masks = {
            "signs": row(page, "games/marks.svg", "-12 -12 24 24", (SIGN_SIZE,) * 2, *signs),
            "belt": row(page, "site/belt.svg", "0 0 32 16", (64, 32)),
            "cup": row(page, "clubs/cup.svg", "0 0 40 40", (160, 160), '<use href="#cup"/>'),
        }
    for name, image in coloured.items():
        image.save(ARTWORK / f"{name}.png", optimize=True)
    for name, image in masks.items():
        image.getchannel("A").save(ARTWORK / f"{name}.png", optimize=True)
    (STATIC / "site/preview.png").write_bytes(draw(SITE))
