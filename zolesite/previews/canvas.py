"""A sheet of felt, and what can be put on it. `make artwork` makes the pieces."""

import io
import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageOps

from games.board.marks import SIGNS, Mark
from games.engine import DECK
from zolesite.previews.pictures import HEIGHT, WIDTH

FONTS, ARTWORK = (Path(__file__).parent / name for name in ("fonts", "artwork"))
PLAIN, BOLD, DISPLAY = "NotoSans-Regular", "NotoSans-Bold", "NotoSerif-Bold"
# All but the signs that the fonts have.
_UNDRAWABLE = re.compile("[^ -~¡-¬®-ſȘ-țЀ-џҐґ–—‘-‚“-„…№]+")

INK, LINEN, PAPER, GOLD, FADED = "#1f2421", "#f6f1e6", "#fffdf7", "#ffd27d", "#cfe0d2"
MEDALS = ("#ecc14f", "#cfd3d6", "#dba577")
# As in static/games/marks.css.
TONE_COLOURS = (
    *("#4d5b66", "#b32b3c", "#2a5fb0", "#b8690f", "#6f3f9e"),
    *("#12808a", "#5f7d1c", "#8a4a2b", "#b83a7e"),
)
CARD_WIDTH, CARD_HEIGHT = 200, 280
SIGN_SIZE = 240
# Pillow draws shapes with hard edges, so they are drawn larger and shrunk.
_SMOOTHING = 3
_SMALLEST_SHARE = 0.4
_SMALLEST_SIZE = 22


class Canvas:
    def __init__(self) -> None:
        self.image = _felt().copy()

    def text(
        self,
        at: tuple[float, float],
        text: str,
        size: int,
        room: float = WIDTH,
        *,
        face: str = PLAIN,
        colour: str = LINEN,
        anchor: str = "lm",
    ) -> float:
        """On one line: smaller if it lacks room, and then cut short. Returns its width."""
        text, font = fitted(text, face, size, room)
        ImageDraw.Draw(self.image).text(at, text, colour, font, anchor)
        return font.getlength(text)

    def box(self, x: int, y: int, width: int, height: int, radius: int, colour: str) -> None:
        self.image.paste(colour, (x, y), _rounded(width, height, radius))

    def mark(self, x: int, y: int, size: int, mark: Mark) -> None:
        edge, inset = max(2, size // 50), size // 12
        self.box(x, y, size, size, size // 4, PAPER)
        inner = size - 2 * edge
        self.box(x + edge, y + edge, inner, inner, size // 4 - edge, TONE_COLOURS[mark.tone])
        sign = _tile("signs", SIGNS.index(mark.sign), SIGN_SIZE)
        self.image.paste(PAPER, (x + inset, y + inset), _resized(sign, size - 2 * inset))

    def card(self, centre: tuple[float, float], card: str, width: int, turn: float = 0) -> None:
        face = _tile("cards", DECK.index(card), CARD_WIDTH)
        face = face.rotate(-turn, Image.Resampling.BICUBIC, expand=True)
        face = _resized(face, round(face.width * width / CARD_WIDTH))
        x, y = round(centre[0] - face.width / 2), round(centre[1] - face.height / 2)
        shadow = face.getchannel("A").point(lambda alpha: alpha // 4)
        self.image.paste("#000", (x - 3, y + 5), shadow)
        # Fewer shades, which the eye does not miss, keep the file small.
        self.image.paste(face.convert("RGB").point(lambda level: level & 0xF8 | 4), (x, y), face)

    def cup(self, x: int, y: int, size: int, colour: str) -> None:
        self.image.paste(colour, (x, y), _resized(_artwork("cup"), size))

    def logo(self, x: int, y: int, size: int) -> None:
        logo = _resized(_artwork("logo"), size)
        self.image.paste(logo, (x, y), logo)

    def png(self) -> bytes:
        self.image.save(file := io.BytesIO(), "PNG")
        return file.getvalue()


def drawable(text: str) -> str:
    """Without what would be drawn as an empty box, such as an emoji."""
    # The fonts have no minus, and their en dash is as wide as a plus.
    text = unicodedata.normalize("NFC", text).replace("−", "–")
    return " ".join(_UNDRAWABLE.sub(" ", text).split())


def fitted(text: str, face: str, size: int, room: float) -> tuple[str, ImageFont.FreeTypeFont]:
    text = drawable(text) or "?" * bool(text)
    if (width := font_of(face, size).getlength(text)) > room:
        size = max(int(size * room / width), int(size * _SMALLEST_SHARE), _SMALLEST_SIZE)
    font, shown = font_of(face, size), text
    while text and font.getlength(shown) > room:
        text = text[:-1].rstrip()
        shown = f"{text}…"
    return shown, font


@lru_cache(maxsize=64)
def font_of(face: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONTS / f"{face}.ttf", size)


@cache
def _felt() -> Image.Image:
    # Even rows cost a PNG next to nothing, where a pool of light would double its size.
    light = Image.linear_gradient("L").resize((WIDTH, HEIGHT), Image.Resampling.BILINEAR)
    felt, belt = ImageOps.colorize(light, "#1d6b48", "#123f2f"), _artwork("belt")
    for x in range(0, WIDTH, belt.width):
        felt.paste("#b0913e", (x, HEIGHT - belt.height - 16), belt)
    return felt


@cache
def _artwork(name: str) -> Image.Image:
    """A mask if it is grey."""
    with Image.open(ARTWORK / f"{name}.png") as image:
        return image.convert("L" if image.mode == "L" else "RGBA")


def _tile(name: str, index: int, width: int) -> Image.Image:
    row = _artwork(name)
    return row.crop((index * width, 0, (index + 1) * width, row.height))


def _resized(image: Image.Image, width: int) -> Image.Image:
    height = round(image.height * width / image.width)
    return image.resize((width, height), Image.Resampling.LANCZOS)


@lru_cache(maxsize=32)
def _rounded(width: int, height: int, radius: int) -> Image.Image:
    mask = Image.new("L", (width * _SMOOTHING, height * _SMOOTHING))
    corners = (0, 0, mask.width - 1, mask.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(corners, radius * _SMOOTHING, 255)
    return mask.reduce(_SMOOTHING)
