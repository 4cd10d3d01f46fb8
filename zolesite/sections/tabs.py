"""The four things that people come to do, and which of them a page belongs to."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import pgettext_lazy


class Tab(NamedTuple):
    icon: str
    route: str
    label: Promise
    # How the addresses of its pages begin.
    paths: tuple[str, ...]


MINE = Tab(
    "person",
    "mine",
    pgettext_lazy("tab", "Mine"),
    ("/me/", "/settings/", "/friends/", "/notifications/", "/accounts/"),
)
TABS = (
    Tab(
        "cards",
        "lobby:index",
        pgettext_lazy("tab", "Play"),
        ("/lobby/", "/table/", "/play/", "/session/", "/deal/"),
    ),
    Tab(
        "cup",
        "compete",
        pgettext_lazy("tab", "Compete"),
        (
            *("/compete/", "/organisers/", "/tournament", "/club", "/calendar/", "/sheet/"),
            *("/ratings/", "/players/", "/daily/", "/challenge"),
        ),
    ),
    Tab(
        "book",
        "training:learn",
        pgettext_lazy("tab", "Learn"),
        ("/learn/", "/rules/", "/puzzles/", "/insights/"),
    ),
    MINE,
)


def tab_of(path: str, own_nick: str) -> Tab | None:
    if own_nick and path.startswith(f"/players/{own_nick}/"):
        return MINE
    return next((tab for tab in TABS if path.startswith(tab.paths)), None)
