from django import template
from django.templatetags.static import static
from django.utils.html import format_html

from accounts.models import User
from games.board.marks import mark_of

register = template.Library()


@register.simple_tag
def mark(user: object) -> str:
    """A player's mark, with no query. Nothing for a visitor or a computer player."""
    return drawn_mark(*mark_of(user.pk, user.mark)) if isinstance(user, User) else ""


@register.simple_tag
def drawn_mark(sign: str, tone: int) -> str:
    return format_html(
        '<svg class="mark" data-tone="{}" viewBox="-12 -12 24 24" aria-hidden="true">'
        '<use href="{}#{}"/></svg>',
        tone,
        static("games/marks.svg"),
        sign,
    )
