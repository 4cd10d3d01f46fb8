"""Which preview a page has, by its route and by what its view gave the template."""

from collections.abc import Callable
from html import unescape
from typing import Any, TypeAlias

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from clubs.templatetags.clubs import figure
from zolesite.previews import subjects
from zolesite.previews.subjects import Preview
from zolesite.public_pages import PAGES

Context: TypeAlias = dict[str, Any]
LONGEST_DESCRIPTION = 200


def preview_of(request: HttpRequest, context: Context) -> Preview | None:
    """None for a page that tells a stranger nothing of itself."""
    route = request.resolver_match.view_name if request.resolver_match else ""
    if page := PAGES.get(route):
        return Preview(str(page.title), str(page.description), reverse(route))
    # An error's page has the route too, but not its subject.
    if route in _BY_ROUTE and _BY_ROUTE[route][0] in context:
        return _BY_ROUTE[route][1](request, context)
    return None


def _profile(request: HttpRequest, context: Context) -> Preview:
    return subjects.of_profile(context["subject"], context["place"], context["career"])


def _session(request: HttpRequest, context: Context) -> Preview | None:
    return subjects.of_session(context["session"], request.GET.get("key", ""))


def _deal(request: HttpRequest, context: Context) -> Preview | None:
    return subjects.of_deal(context["row"].pk, request.GET.get("key", ""))


def _tournament(request: HttpRequest, context: Context) -> Preview:
    length = _line("tournaments/parts/length.html", context)
    return subjects.of_tournament(context["tournament"], length)


def _invitation(request: HttpRequest, context: Context) -> Preview:
    facts = [_("Right in your browser, with nothing to install.")]
    if options := context.get("options"):
        facts[:0] = f"Zole [{options.rules}]", _line("games/pace.html", context)
    title = _line("games/invitation_title.html", context)
    return Preview(title, " · ".join(facts), reverse("games:table", args=[context["code"]]))


def _challenge(request: HttpRequest, context: Context) -> Preview:
    return Preview(
        _("Can you play these cards better than I can?"),
        _("Right in your browser, with nothing to install."),
        context["challenge"].get_absolute_url(),
    )


def _club(request: HttpRequest, context: Context) -> Preview | None:
    if not (club := context["club"]).is_visible:
        return None
    text = _("A Zole club: %(name)s, %(town)s.") % {"name": club.name, "town": club.town}
    about = Truncator(club.description).chars(LONGEST_DESCRIPTION)
    return Preview(club.name, f"{text} {about}".strip(), club.get_absolute_url())


def _season(request: HttpRequest, context: Context) -> Preview | None:
    club, season, table = context["club"], context["season"], context["table"]
    if not club.is_visible:
        return None
    played = _("Stages played: %(played)s.") % {"played": len(table.played)}
    leaders = "; ".join(
        f"{row.line.place}. {row.name} – {figure(row.line.total)}" for row in context["leaders"]
    )
    state = _("Final table.") if table.has_winners else played
    text = f"{state} {leaders}".strip()
    return Preview(f"{season.name} · {club.name}", text, season.get_absolute_url())


def _line(template: str, context: Context) -> str:
    """A fragment's text, as it would be read."""
    return unescape(render_to_string(template, context)).strip()


# With the name under which the page's subject is in its context.
_BY_ROUTE: dict[str, tuple[str, Callable[[HttpRequest, Context], Preview | None]]] = {
    "ratings:profile": ("subject", _profile),
    "ratings:session": ("session", _session),
    "games:review": ("row", _deal),
    "tournaments:page": ("tournament", _tournament),
    "tournaments:standings": ("tournament", _tournament),
    "games:table": ("is_invitation", _invitation),
    "lobby:join_as_guest": ("is_invitation", _invitation),
    "training:challenge": ("challenge", _challenge),
    "clubs:page": ("club", _club),
    "clubs:season": ("season", _season),
}
