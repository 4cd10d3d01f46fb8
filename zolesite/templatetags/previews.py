from django import template
from django.utils.translation import gettext as _

from zolesite.public_pages import PAGES, Page

register = template.Library()


@register.inclusion_tag("site/preview.html", takes_context=True)
def preview(context: template.Context) -> dict[str, object]:
    """A page's description, and for a public one what a messenger shows of its link."""
    request = context.get("request")
    route = getattr(getattr(request, "resolver_match", None), "view_name", "")
    page = PAGES.get(route)
    if route == "ratings:profile" and (subject := context.get("subject")):
        text = _("The Zole rating, statistics and games of %(nick)s.") % {"nick": subject.username}
        page = Page(subject.username, text)
    description = (page or PAGES["home"]).description
    if tournament := context.get("tournament"):
        description = _("A Zole tournament: %(name)s.") % {"name": tournament.name}
    if route in ("clubs:page", "clubs:season") and (club := context.get("club")):
        description = _("A Zole club: %(name)s, %(town)s.") % {"name": club.name, "town": club.town}
    return {"page": page, "description": description, "request": request}
