from django import template
from django.urls import reverse
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def link_to(context: template.Context, name: str, *args: object) -> str:
    """A link's `href`, with `aria-current` when it leads to the page being shown."""
    url = reverse(name, args=args)
    if url == getattr(context.get("request"), "path", None):
        return format_html('href="{}" aria-current="page"', url)
    return format_html('href="{}"', url)
