"""The meanings of the game's words. They come with the page, so no move carries them."""

from msgspec import Struct

from games.glossary import GLOSSARY
from realtime.regions import Region


class Words(Region, Struct, frozen=True):
    """A region only so that it is rendered once for each language."""

    template = "games/board/words.html"
    glossary = GLOSSARY
