from django import template
from django.utils.formats import number_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games import wording
from games.bots.judgement import Choice
from games.bots.lessons import CONCESSION
from games.review import sentences
from games.templatetags.games import card

register = template.Library()
register.filter(sentences.sentence)
register.filter(sentences.choice_name)


@register.simple_tag
def choice(value: Choice) -> SafeString:
    """The name of a bid or a concession, or small pictures of the cards."""
    if value in wording.BIDS or value == CONCESSION:
        return format_html('<span class="choice bid">{}</span>', sentences.choice_name(value))
    cards = format_html_join("", "{}", ((card(code),) for code in value.split()))
    return format_html('<span class="choice">{}</span>', cards)


@register.filter
def expected(worth: float) -> str:
    """Expected game points, with their sign and one decimal."""
    tenths = round(worth * 10)
    sign = "+" if tenths > 0 else "−" if tenths < 0 else ""
    return sign + number_format(abs(tenths) / 10, decimal_pos=1)
