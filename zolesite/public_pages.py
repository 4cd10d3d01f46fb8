"""The pages that search engines are offered, and how each describes itself."""

from typing import NamedTuple

from django.contrib.sitemaps import Sitemap
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from clubs.models import Club, Season
from tournaments.models import Tournament


class Page(NamedTuple):
    title: str | Promise
    description: str | Promise


# By route.
PAGES = {
    "home": Page(
        _("Latvia's card game, online"),
        _("Play Zole with friends or the computer, right in your browser. Free and without ads."),
    ),
    "lobby:index": Page(_("Lobby"), _("See who is playing Zole now, and take a seat.")),
    "rules": Page(
        _("The rules of Zole"),
        _("How Zole is played: the cards, the bidding, the tricks and the scores."),
    ),
    "ratings:leaders": Page(_("Leaderboards"), _("The best Zole players, by rating.")),
    "ratings:about": Page(
        _("How ratings work"), _("How a Zole player's rating is worked out, and what changes it.")
    ),
    "compete": Page(
        pgettext_lazy("tab", "Compete"), _("Zole tournaments, clubs, leaderboards and winners.")
    ),
    "organisers": Page(
        _("For organisers"),
        _("Run one evening or a whole season, in a hall or online. It costs nothing."),
    ),
    "tournaments:index": Page(
        _("Tournaments"), _("Zole tournaments online and at real tables: dates, entry and results.")
    ),
    "clubs:index": Page(
        pgettext_lazy("of players", "Clubs"),
        _("Zole clubs in Latvia: their tournaments, seasons and winners."),
    ),
    "clubs:calendar": Page(
        _("Zole calendar"), _("Clubs' coming tournaments, around real tables and online.")
    ),
    "tournaments:new_sheet": Page(
        _("New score sheet"), _("A Zole score sheet for your phone, which counts points and pules.")
    ),
    "training:learn": Page(
        _("Learn Zole"), _("Learn Zole by playing: the first five lessons take five minutes.")
    ),
    "training:words": Page(
        _("Words of the game"), _("What stiķis, acis, jaņi, pule and the other words of Zole mean.")
    ),
    "training:today": Page(
        _("Daily contest"), _("Play the same Zole deals as everyone else today, and compare.")
    ),
    "training:challenges": Page(
        _("Challenges"), _("Send friends the same deals, for each to play in their own time.")
    ),
    "training:puzzles": Page(_("Puzzles"), _("Zole puzzles: find the best move, and learn why.")),
    "moderation:fair_play": Page(
        _("Fair play"), _("What is not allowed at our Zole tables, and what follows from it.")
    ),
    "terms": Page(_("Terms of use"), _("Who runs this Zole site, and on what terms you use it.")),
    "privacy": Page(
        _("What data is kept"), _("What this Zole site keeps about you, why, and for how long.")
    ),
}


class Pages(Sitemap):  # type: ignore[type-arg]
    def items(self) -> list[str]:
        return list(PAGES)

    def location(self, item: str) -> str:
        return reverse(item)


class Tournaments(Sitemap):  # type: ignore[type-arg]
    limit = 2000

    def items(self) -> QuerySet[Tournament]:
        listed = Tournament.objects.filter(public=True).exclude(stage=Tournament.Stage.CALLED_OFF)
        return listed.only("code").order_by("-starts_at", "pk")


class Clubs(Sitemap):  # type: ignore[type-arg]
    limit = 2000

    def items(self) -> QuerySet[Club]:
        return Club.objects.listed().only("code").order_by("pk")


class Seasons(Sitemap):  # type: ignore[type-arg]
    limit = 2000

    def items(self) -> QuerySet[Season]:
        listed = Season.objects.filter(club__in=Club.objects.listed())
        return listed.select_related("club").order_by("pk")


SITEMAPS = {"pages": Pages, "tournaments": Tournaments, "clubs": Clubs, "seasons": Seasons}
