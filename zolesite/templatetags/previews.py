from django import template
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils.translation import gettext as _

from zolesite.previews.pages import preview_of
from zolesite.previews.pictures import HEIGHT, WIDTH
from zolesite.previews.subjects import Preview
from zolesite.public_pages import PAGES

register = template.Library()


@register.inclusion_tag("site/preview.html", takes_context=True)
def preview(context: template.Context) -> dict[str, object]:
    """A page's description, and what a messenger shows of its link. Only base.html calls it."""
    shown = Preview("Zole", str(PAGES["home"].description), path="")
    request = context.get("request")
    # An error's page may have no request, or one for a host that is not ours.
    if not (isinstance(request, HttpRequest) and _is_for_this_site(request)):
        return {"preview": shown}
    values = {str(name): value for name, value in context.flatten().items()}
    shown = preview_of(request, values) or shown
    of_site = _("The four queens of Zole on a green table")
    return {
        "preview": shown,
        "url": shown.path and request.build_absolute_uri(shown.path),
        "picture": request.build_absolute_uri(shown.picture_path or static("site/preview.png")),
        "alt": f"{shown.title}. {shown.description}" if shown.picture else of_site,
        "width": WIDTH,
        "height": HEIGHT,
    }


def _is_for_this_site(request: HttpRequest) -> bool:
    try:
        return bool(request.get_host())
    except DisallowedHost:
        return False
