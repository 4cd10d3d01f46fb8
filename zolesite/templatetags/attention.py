from django import template

from zolesite.operations import attention

register = template.Library()

ERRORS_SHOWN = 5


@register.inclusion_tag("office/attention.html")
def needs_attention() -> dict[str, object]:
    return {
        "concerns": list(attention.concerns()),
        "errors": attention.recent_errors()[:ERRORS_SHOWN],
    }
