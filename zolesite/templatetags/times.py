"""Times that static/site/times.js puts in the reader's zone. Patterns know d, m, Y, H and i."""

from datetime import datetime

from django import template
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import pgettext

register = template.Library()


@register.filter
def moment(at: datetime, pattern: str = "d.m.Y H:i") -> SafeString:
    """By the reader's clock, and abroad with Riga's time after it."""
    return _time(at, pattern, "riga")


@register.filter
def by_own_clock(at: datetime, pattern: str) -> SafeString:
    """Where there is no room for both. Put `riga_time` near it."""
    return _time(at, pattern, "")


@register.filter
def riga_time(at: datetime) -> SafeString:
    """Empty, but abroad."""
    return _time(at, "", "riga")


@register.filter
def own_time(at: datetime) -> SafeString:
    """For after a sentence that gives Riga's time. Empty, but abroad."""
    return _time(at, "", "own")


def _time(at: datetime, pattern: str, beside: str) -> SafeString:
    local = timezone.localtime(at)
    labels = {
        "riga": pgettext("before a time", "Riga"),
        "own": pgettext("before a time", "your time"),
    }
    return format_html(
        '<time datetime="{}" data-format="{}" data-offset="{}" data-beside="{}" data-label="{}">'
        "{}</time>",
        local.isoformat(timespec="seconds"),
        pattern,
        dateformat.format(local, "Z"),
        beside,
        labels.get(beside, ""),
        dateformat.format(local, pattern),
    )
