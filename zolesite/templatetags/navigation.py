from django import template
from django.shortcuts import resolve_url
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html

from zolesite.sections import waiting
from zolesite.sections.tabs import TABS, tab_of

register = template.Library()

register.simple_tag(waiting.waiting_for)


@register.inclusion_tag("site/parts/tabs.html", takes_context=True)
def tabs(context: template.Context) -> dict[str, object]:
    path = getattr(context.get("request"), "path", "")
    return {"tabs": TABS, "current": tab_of(path, getattr(context.get("user"), "username", ""))}


@register.simple_tag
def icon(name: str) -> str:
    return format_html(
        '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("site/icons.svg"),
        name,
    )


@register.inclusion_tag("site/parts/door.html")
def door(to: str, picture: str, name: str, note: str = "", **more: object) -> dict[str, object]:
    """A large link in a list of the class `doors`. It leads `to` a route or an address."""
    return {"address": resolve_url(to), "picture": picture, "name": name, "note": note, **more}


@register.simple_tag(takes_context=True)
def link_to(context: template.Context, name: str, *args: object) -> str:
    """A link's `href`, with `aria-current` when it leads to the page being shown."""
    url = reverse(name, args=args)
    if url == getattr(context.get("request"), "path", None):
        return format_html('href="{}" aria-current="page"', url)
    return format_html('href="{}"', url)


@register.simple_tag(takes_context=True)
def way_in(context: template.Context, name: str) -> str:
    """The address for logging in or signing up, and then going on to where one was bound."""
    request = context.get("request")
    if request is None:
        return reverse(name)
    if request.path.startswith("/accounts/"):
        bound_for = request.POST.get("next") or request.GET.get("next")
    else:
        # A guest keeps their table by signing up, but not by logging in to another account.
        comes_back = name == "account_signup" or not getattr(context.get("user"), "pk", None)
        bound_for = (
            comes_back
            and request.method == "GET"
            and request.path != reverse("home")
            and request.get_full_path()
        )
    return reverse(name, query={"next": bound_for} if bound_for else None)
