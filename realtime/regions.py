"""Live pages are made of regions, and a socket sends only those that have changed."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString, mark_safe

CACHED_REGIONS = 4096


@dataclass(frozen=True)
class Region:
    """One element of a page, rendered from nothing but its own fields, as `region`.

    The element has an id, by which htmx finds the one to replace.
    """

    template: ClassVar[str]

    def __html__(self) -> SafeString:
        return mark_safe(self.html(translation.get_language()))

    __str__ = __html__

    def html(self, language: str) -> str:
        return _render(self, language)


@lru_cache(maxsize=CACHED_REGIONS)
def _render(region: Region, language: str) -> str:
    with translation.override(language):
        html = render_to_string(region.template, {"region": region})
    return "\n".join(line.strip() for line in html.splitlines() if line.strip())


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


@dataclass(frozen=True)
class Notice(Region):
    """A refusal or a hint, shown for a moment."""

    template = "realtime/notice.html"
    text: str
    # What was refused, so that the page can give back a chat line.
    about: str = ""


@dataclass(frozen=True)
class Redirect(Region):
    template = "realtime/redirect.html"
    url: str
