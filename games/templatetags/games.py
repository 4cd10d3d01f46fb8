from functools import lru_cache

from django import template
from django.templatetags.static import static
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from accounts.models import User
from accounts.nicks import GUEST_PREFIX
from games import tables, wording
from games.board.seat_banner import SeatBanner
from games.board.words import Words
from games.engine.cards import Card
from games.models import Table

register = template.Library()
register.filter(wording.card_name)
register.filter(wording.signed)
register.filter(wording.stake)
register.filter("rating", wording.whole_rating)


@register.simple_tag
def card(code: Card) -> SafeString:
    """A face-up card."""
    return _card(code, get_language())


@register.simple_tag
def card_picture(symbol: str) -> SafeString:
    """A card's face or "back", for an element that has a name of its own."""
    return format_html('<svg class="card" aria-hidden="true">{}</svg>', _use(symbol))


@register.simple_tag
def table_icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("games/icons.svg"),
        name,
    )


@register.filter
def is_guest_nick(nick: str) -> bool:
    return nick.removeprefix(GUEST_PREFIX).isdigit()


@register.filter
def points(number: int) -> SafeString:
    """Game points with their sign and colour."""
    return format_html('<span class="{}">{}</span>', _tone(number), wording.signed(number))


@register.filter
def exact_rating(thousandths: int) -> str:
    """To one decimal, for where it stands beside a change."""
    return number_format((thousandths + 50) // 100 / 10, decimal_pos=1)


@register.filter
def rating_change(thousandths: int) -> SafeString:
    """To one decimal, with its sign and colour."""
    tenths = (abs(thousandths) + 50) // 100
    thousandths = thousandths if tenths else 0
    sign = "+" if thousandths > 0 else "−" if thousandths < 0 else ""
    digits = number_format(tenths / 10, decimal_pos=1)
    return format_html('<span class="{}">{}{}</span>', _tone(thousandths), sign, digits)


@register.simple_tag
def seat_banner(user: User) -> SeatBanner:
    states = tables.readable(Table.objects.filter(seats__user=user.pk))
    banners = (SeatBanner.to(table.code, state, user.pk) for table, state in states.items())
    return next(banners, SeatBanner())


@register.simple_tag
def words_dialog() -> Words:
    return Words()


def _tone(number: int) -> str:
    return "gain" if number > 0 else "loss" if number < 0 else "nil"


@lru_cache(maxsize=256)
def _card(code: Card, language: str) -> SafeString:
    return format_html(
        '<svg class="card" data-card="{}" role="img" aria-label="{}">{}</svg>',
        code,
        wording.card_name(code),
        _use(code),
    )


def _use(symbol: str) -> SafeString:
    return format_html('<use href="{}#{}"/>', static("games/cards.svg"), symbol)
