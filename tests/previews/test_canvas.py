import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from PIL import Image

from accounts import nicks
from games.board.marks import SIGNS, TONES, Mark
from games.engine import DECK
from zolesite.previews import canvas
from zolesite.previews.drawing import draw
from zolesite.previews.pictures import Hand, Line, Poster, Result


@pytest.mark.parametrize("face", [canvas.PLAIN, canvas.BOLD, canvas.DISPLAY])
def test_the_fonts_have_every_sign_that_is_let_through(face):
    font = canvas.font_of(face, 20)
    signs = {canvas.drawable(chr(code)) for code in range(0x2300)} - {""}
    assert signs >= nicks.SIGNS
    empty_box = bytes(font.getmask("\u4e00"))
    assert [sign for sign in signs if bytes(font.getmask(sign)) == empty_box] == []


def test_text_is_cleaned_then_shrunk_then_cut():
    assert canvas.drawable("🏆 Ka\u0304rlis\n\u202eЁж") == "Kārlis Ёж"
    assert canvas.fitted("🏆", canvas.BOLD, 50, 300)[0] == "?"
    text, font = canvas.fitted("Ж" * 8, canvas.BOLD, 50, 300)
    assert (text, font.size < 50) == ("Ж" * 8, True)
    text, font = canvas.fitted("Ж" * 80, canvas.BOLD, 50, 300)
    assert (text[-1], font.getlength(text) <= 300) == ("…", True)


@pytest.mark.parametrize("name", ["", "🏆", "W" * 100, "a " * 50])
def test_any_name_is_drawn(name):
    assert draw(Poster(name, (name, name))).startswith(b"\x89PNG")
    assert draw(Result(name, name, (Line(name, "0", None, 1, name),) * 6)).startswith(b"\x89PNG")


def test_the_busiest_picture_is_small_enough_for_a_messenger():
    lines = tuple(Line("Garākais_iespējamais", "−12", Mark(sign, 1)) for sign in SIGNS[:4])
    assert len(draw(Hand("Garākais_iespējamais zaudē", "Ж" * 60, DECK[:8], lines))) < 300_000


def test_the_artwork_has_every_card_and_sign():
    for name, count, width in [
        ("cards", len(DECK), canvas.CARD_WIDTH),
        ("signs", len(SIGNS), canvas.SIGN_SIZE),
    ]:
        with Image.open(canvas.ARTWORK / f"{name}.png") as row:
            tiles = [row.crop((x, 0, x + width, row.height)) for x in range(0, row.width, width)]
        assert len({tile.tobytes() for tile in tiles if tile.getbbox()}) == count


def test_a_mark_has_the_colour_that_pages_give_it():
    colours = re.findall(r"--tone: (#\w+)", Path(finders.find("games/marks.css")).read_text())
    assert tuple(colours) == canvas.TONE_COLOURS
    assert len(colours) == 1 + len(TONES)
