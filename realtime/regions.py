"""Live pages are made of regions, and a socket sends only those that have changed."""

import re
import secrets
from collections.abc import Mapping
from functools import cache, lru_cache
from html import escape
from typing import Any, ClassVar

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString, mark_safe
from msgspec import Struct
from msgspec.structs import astuple

CACHED_REGIONS = 4096
CACHED_STENCILS = 4096
CACHED_ONE_OFFS = 64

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
    # Once a table's sockets have had it, nobody asks for the same again.
    is_one_off: ClassVar[bool] = False

    def __html__(self) -> SafeString:
        return mark_safe(self.html(translation.get_language()))

    __str__ = __html__

    def html(self, language: str) -> str:
        if self.blanks:
            return _fill_stencil(self, language)
        return (_render_one_off if self.is_one_off else _render_cached)(self, language)


def _render(region: Region, language: str) -> str:
    with translation.override(language):
        text = render_to_string(region.template, {"region": region})
    return "\n".join(line.strip() for line in text.splitlines() if line.strip())


_render_cached = lru_cache(maxsize=CACHED_REGIONS)(_render)
_render_one_off = lru_cache(maxsize=CACHED_ONE_OFFS)(_render)


def _fill_stencil(region: Any, language: str) -> str:
    kind, values, texts = region.__class__, list(astuple(region)), []
    for place, mark in _blanks_of(kind):
        if not (value := values[place]):
            texts.append("")
        elif type(value) is tuple:
            values[place] = (mark,)
            texts.append("".join([part.html(language) for part in value]))
        else:
            values[place] = mark
            texts.append(str(value) if type(value) is int else escape(str(value)))
    return _stencil(language, kind, *values).format(*texts)


@cache
def _blanks_of(kind: Any) -> list[tuple[int, str]]:
    """The place of each among the fields, and what stands for it in the stencil."""
    places = map(kind.__struct_fields__.index, kind.blanks)
    return [(place, f"{_BLANK}{number}") for number, place in enumerate(places)]


@lru_cache(maxsize=CACHED_STENCILS)
def _stencil(language: str, kind: Any, *values: object) -> str:
    """For `str.format`."""
    text = _render(kind(*values), language).replace("{", "{{").replace("}", "}}")
    return re.sub(rf"{_BLANK}(\d)", r"{\1}", text)


class Screen:
    """What one browser has been sent."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._shown: dict[str, Region] = {}

    def changes(self, regions: Mapping[str, Region]) -> str:
        """The HTML that brings the browser up to these named regions."""
        parts, shown = [], self._shown
        for name, region in regions.items():
            if name not in shown or shown[name] != region:
                shown[name] = region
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
