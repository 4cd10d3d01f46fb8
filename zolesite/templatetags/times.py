"""Times for static/site/times.js, which shows the reader's own beside Riga's."""

from datetime import datetime

from django import template
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import pgettext

register = template.Library()


@register.filter
def moment(at: datetime, pattern: str = "d.m.Y H:i") -> SafeString:
    """Abroad, it reads in the reader's zone, with Riga's time after it. It knows d, m, Y, H, i."""
    text = dateformat.format(timezone.localtime(at), pattern)
    return _time(at, pattern, pgettext("before a time", "Riga"), text)


@register.filter
def own_time(at: datetime) -> SafeString:
    """For after a text that gives Riga's time. It is empty, but abroad."""
    return _time(at, "", pgettext("before a time", "your time"), "")


def _time(at: datetime, pattern: str, label: str, text: str) -> SafeString:
    local = timezone.localtime(at)
    return format_html(
        '<time datetime="{}" data-format="{}" data-offset="{}" data-label="{}">{}</time>',
        local.isoformat(timespec="seconds"),
        pattern,
        dateformat.format(local, "Z"),
        label,
        text,
    )
