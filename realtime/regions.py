"""Live pages are made of regions, and a socket sends only those that have changed."""

import re
import secrets
from collections.abc import Mapping
from functools import lru_cache
from html import escape
from typing import Any, ClassVar

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString, mark_safe
from msgspec import Struct

CACHED_REGIONS = 4096
CACHED_STENCILS = 4096

# Digits, so that it fits wherever an id or a code does, and random, so that no text can hold it.
_BLANK = str(10**17 + secrets.randbelow(10**17))


class Region:
    """One element of a page, rendered from nothing but its own fields, as `region`.

    The element has an id, by which the page finds the one to replace. A subclass is a frozen
    Struct, which every move can build and compare several times faster than a dataclass.
    """

    __slots__ = ()

    template: ClassVar[str]
    # Fields that the template only prints, or tests for being empty. Regions that differ in
    # nothing else share one rendering, with these filled in afterwards.
    blanks: ClassVar[tuple[str, ...]] = ()

    def __html__(self) -> SafeString:
        return mark_safe(self.html(translation.get_language()))

    __str__ = __html__

    def html(self, language: str) -> str:
        return _fill_stencil(self, language) if self.blanks else _render_cached(self, language)


def _render(region: Region, language: str) -> str:
    with translation.override(language):
        text = render_to_string(region.template, {"region": region})
    return "\n".join(line.strip() for line in text.splitlines() if line.strip())


_render_cached = lru_cache(maxsize=CACHED_REGIONS)(_render)


def _fill_stencil(region: Region, language: str) -> str:
    fields = {name: getattr(region, name) for name in type(region).__annotations__}
    texts: dict[str, str] = {}
    for name in region.blanks:
        if value := fields[name]:
            mark = f"{_BLANK}{len(texts)}"
            if isinstance(value, tuple):
                fields[name], texts[mark] = (mark,), "".join(part.html(language) for part in value)
            else:
                fields[name], texts[mark] = mark, escape(str(value))
    pieces = _stencil(language, type(region), *fields.values())  # type: ignore[arg-type]
    return "".join([texts.get(piece, piece) for piece in pieces])


@lru_cache(maxsize=CACHED_STENCILS)
def _stencil(language: str, kind: Any, *values: object) -> list[str]:
    return re.split(rf"({_BLANK}\d)", _render(kind(*values), language))


class Screen:
    """What one browser has been sent."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._shown: dict[str, Region] = {}

    def changes(self, regions: Mapping[str, Region]) -> str:
        """The HTML that brings the browser up to these named regions."""
        parts = []
        for name, region in regions.items():
            if self._shown.get(name) != region:
                self._shown[name] = region
                parts.append(region.html(self.language))
        return "".join(parts)


class Hidden(Region, Struct, frozen=True):
    """Keeps the place of a region that has nothing to show."""

    template = "realtime/hidden.html"
    element_id: str


class Toast(Region, Struct, frozen=True):
    """A refusal or a hint, shown for a moment."""

    template = "realtime/toast.html"
    text: str
    # What was refused, so that the page can give back a chat line.
    about: str = ""


class Redirect(Region, Struct, frozen=True):
    template = "realtime/redirect.html"
    url: str
