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
