"""Lays each kind of picture out."""

import textwrap

from zolesite.previews.canvas import (
    BOLD,
    DISPLAY,
    FADED,
    GOLD,
    INK,
    MEDALS,
    PAPER,
    Canvas,
)
from zolesite.previews.pictures import WIDTH, Hand, Line, Picture, Poster, Profile, Result

MARGIN = 60
RIGHT = WIDTH - MARGIN
# The highest trumps, which say nothing of any deal.
_QUEENS = ("QD", "QH", "QS", "QC")
_POSTER_LINE = 18


def draw(picture: Picture) -> bytes:
    """As a PNG."""
    canvas = Canvas()
    match picture:
        case Poster():
            _poster(canvas, picture)
        case Profile():
            _profile(canvas, picture)
        case Result():
            _result(canvas, picture)
        case Hand():
            _hand(canvas, picture)
    return canvas.png()


def _poster(canvas: Canvas, poster: Poster) -> None:
    for index, card in enumerate(_QUEENS):
        step = index - 1.5
        canvas.card((910 + 78 * step, 290 + 12 * step**2), card, 200, 11 * step)
    lines = textwrap.wrap(poster.title, _POSTER_LINE, max_lines=4, placeholder="…")
    size, room = (150 if len(poster.title) < 7 else 56), 570
    step = size * 1.2
    y = 345 - (len(lines) * step + len(poster.notes) * 50) / 2
    canvas.logo(MARGIN, round(y) - 112, 96)
    for line in lines:
        canvas.text((MARGIN, y + step / 2), line, size, room, face=DISPLAY)
        y += step
    for index, note in enumerate(poster.notes):
        canvas.text((MARGIN, y + 34 + 50 * index), note, 36, room, colour=FADED if index else GOLD)


def _profile(canvas: Canvas, profile: Profile) -> None:
    _brand(canvas)
    canvas.mark(MARGIN + 10, 150, 300, profile.mark)
    left = 425
    canvas.text((left, 185), profile.nick, 92, RIGHT - left, face=DISPLAY)
    canvas.text((left, 268), profile.note, 32, RIGHT - left, colour=FADED)
    for index, (figure, label) in enumerate(profile.figures):
        x, colour = left + 245 * index, PAPER if index else GOLD
        canvas.text((x, 368), figure, 76, 220, face=DISPLAY, colour=colour)
        canvas.text((x, 432), label, 30, 225, colour=FADED)
    x = left
    for count, colour in zip(profile.cups, MEDALS, strict=True):
        if count:
            canvas.cup(x, 478, 72, colour)
            x += 118 + round(canvas.text((x + 80, 512), str(count), 44, face=BOLD))


def _result(canvas: Canvas, result: Result) -> None:
    _heading(canvas, result.title, result.note)
    step = min(124, 384 // len(result.lines))
    for index, line in enumerate(result.lines):
        _row(canvas, line, 186 + step * index, step - step // 8)


def _row(canvas: Canvas, line: Line, top: int, height: int) -> None:
    canvas.box(MARGIN, top, RIGHT - MARGIN, height, height // 5, PAPER)
    side, size = height * 7 // 10, height // 2
    x, y, middle = MARGIN + 22, top + (height - side) // 2, top + height / 2
    if line.place:
        colour = MEDALS[line.place - 1] if line.place <= len(MEDALS) else "#ece5d3"
        canvas.box(x, y, side, side, side // 2, colour)
        centre = (x + side / 2, middle - 1)
        canvas.text(centre, str(line.place), size * 4 // 5, face=BOLD, colour=INK, anchor="mm")
        x += side + 18
    if line.mark:
        canvas.mark(x, y, side, line.mark)
        x += side + 18
    colour = {"+": "#17683b", "−": "#a81f33"}.get(line.figure[0], INK)
    at = (RIGHT - 30, middle)
    taken = canvas.text(at, line.figure, size * 5 // 4, face=DISPLAY, colour=colour, anchor="rm")
    right = RIGHT - 60 - max(taken, 120)
    right -= canvas.text((right, middle), line.detail, size * 2 // 3, colour="#5a6058", anchor="rm")
    canvas.text((x + 4, middle), line.name, size, right - x - 24, face=BOLD, colour=INK)


def _hand(canvas: Canvas, hand: Hand) -> None:
    _heading(canvas, hand.title, hand.note)
    for index, card in enumerate(hand.cards):
        step = index - (len(hand.cards) - 1) / 2
        canvas.card((WIDTH / 2 + 126 * step, 308 + 1.8 * step**2), card, 168, 2 * step)
    room = (RIGHT - MARGIN) // len(hand.lines)
    for index, line in enumerate(hand.lines):
        x = MARGIN + room * index
        if line.mark:
            canvas.mark(x, 486, 72, line.mark)
        canvas.text((x + 86, 500), line.name, 30, room - 100, face=BOLD)
        canvas.text((x + 86, 540), line.figure, 36, face=DISPLAY, colour=GOLD)


def _heading(canvas: Canvas, title: str, note: str) -> None:
    _brand(canvas)
    canvas.text((MARGIN, 70), title, 62, 860, face=DISPLAY)
    canvas.text((MARGIN, 138), note, 32, RIGHT - MARGIN, colour=GOLD)


def _brand(canvas: Canvas) -> None:
    width = canvas.text((RIGHT, 70), "Zole", 44, face=DISPLAY, anchor="rm")
    canvas.logo(round(RIGHT - width) - 74, 40, 60)
