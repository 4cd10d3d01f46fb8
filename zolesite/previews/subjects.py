"""The previews that have a picture of their own.

Nothing here knows who asks, so each says only what a visitor with the link may read.
"""

from datetime import datetime
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.urls import reverse
from django.utils import dateformat, timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts.models import User
from accounts.wordfilter import masked
from clubs.seasons import showcase
from games import wording
from games.access import linked_deals
from games.board.marks import mark_of, marks
from games.engine import Contract, outcome
from games.engine.seats import HANDS, BySeat
from games.flow.places import has_places, places
from games.flow.state import Occupant
from games.models import Participant, Session
from games.review.layout import open_hands
from ratings.pages import leaderboards, sessions, statistics
from tournaments.models import Tournament
from tournaments.pages import overview
from tournaments.templatetags.tournaments import big_points
from zolesite.previews.pictures import Hand, Line, Picture, Poster, Profile, Result, version_of


class Preview(NamedTuple):
    title: str
    description: str
    # Of the page that a tap on it opens.
    path: str
    # Without one, the site's own is shown.
    picture: Picture | None = None
    picture_path: str = ""


def of_profile(user: User, place: leaderboards.Place, career: statistics.Career) -> Preview:
    rating = _("Rating") + (" · " + _("annulled") if place.rating.annulled else "")
    figures = [(str(wording.whole_rating(place.rating.value)), rating)]
    if place.rank:
        figures.append((f"{place.rank}.", pgettext("leaderboard", "Rank")))
    if career.played:
        figures.append((str(career.played), _("Deals")))
    picture = Profile(
        user.username,
        _("Playing since %(day)s") % {"day": _day(user.date_joined)},
        mark_of(user.pk, user.mark),
        tuple(figures),
        showcase.of(user).cups,
    )
    text = _("The Zole rating, statistics and games of %(nick)s.") % {"nick": user.username}
    return _pictured(user.username, text, "ratings:profile", user.username, picture)


def of_session(session: Session, key: str) -> Preview | None:
    key = key if session.private else ""
    if not session.ended_at or (session.private and not sessions.opens_sheet(key, session)):
        return None
    players = list(session.participants.select_related("user"))
    names, departures = [each.name for each in players], [each.departure for each in players]
    totals = [each.points for each in players]
    ranked, lines = places(BySeat(totals), departures), _lines(players, totals)
    if session.played_deals and has_places(session.planned_deals, session.completed, departures):
        title = wording.match_headline(names, ranked)
        lines = [line._replace(place=place) for line, place in zip(lines, ranked, strict=True)]
    else:
        title = _("The result of a game")
    order = sorted(range(len(lines)), key=lambda seat: lines[seat].place or -totals[seat])
    deals = ngettext("%(number)s deal played", "%(number)s deals played", session.played_deals)
    day = _day(session.started_at)
    note = f"Zole [{session.rules}] · {deals % {'number': session.played_deals}} · {day}"
    picture = Result(title, note, tuple(lines[seat] for seat in order))
    text = f"{_scores(picture.lines)}. {note}"
    return _pictured(title, text, "ratings:session", session.pk, picture, key)


def of_deal(deal_id: int, key: str) -> Preview | None:
    row = linked_deals(AnonymousUser(), deal_id, key).first()
    if row is None:
        return None
    players = list(row.session.participants.select_related("user"))
    deal, names = row.restore().deal, BySeat(each.name for each in players)
    result = outcome(deal)
    facts = []
    if result.contract is not Contract.PASSED:
        facts.append(str(wording.CONTRACTS[result.contract]))
    if (count := result.declarer_points) is not None:
        text = ngettext("%(count)s card point", "%(count)s card points", count)
        facts.append(text % {"count": count})
    facts += [str(wording.MARGINS[result.margin]), _day(row.dealt_at)]
    # Where nobody declared, the headline is about whoever won or lost the most.
    hardest_hit = max(HANDS, key=lambda hand: abs(result.scores[deal.lineup.seat_of(hand)]))
    shown = hardest_hit if deal.declarer is None else deal.declarer
    hand = open_hands(deal, deal.lineup.by_hand(names))[shown]
    picture = Hand(
        wording.headline(result, names),
        " · ".join(filter(None, facts)),
        tuple(each.card for each in hand.cards),
        tuple(_lines(players, row.scores)),
    )
    text = f"{picture.note}. {_scores(picture.lines)}."
    key = key if row.session.private else ""
    return _pictured(picture.title, text, "games:review", row.pk, picture, key)


def of_tournament(tournament: Tournament, length: str = "") -> Preview:
    """`length` describes one that has no winners yet."""
    shown, start = overview.load(tournament), timezone.localtime(tournament.starts_at)
    when, venue = dateformat.format(start, "d.m.Y H:i"), masked(tournament.venue)
    report = shown.report.paragraphs
    text = f"{', '.join(filter(None, (when, venue)))}. {report[1] if report else length}"
    picture: Picture = Poster(tournament.name, (when, venue or _("A Zole tournament")))
    if tournament.stage == Tournament.Stage.CALLED_OFF:
        return Preview(tournament.name, text, tournament.get_absolute_url())
    if winners := shown.podium.winners:
        count = len(shown.scores.places)
        field = ngettext("%(count)s player", "%(count)s players", count) % {"count": count}
        note = " · ".join(filter(None, (_day(start), field, venue)))
        lines = (
            Line(one.name, big_points(one.big_points), None, one.place, wording.signed(one.points))
            for one in winners
        )
        picture = Result(tournament.name, note, tuple(lines))
    return _pictured(tournament.name, text, "tournaments:page", tournament.code, picture)


PICTURE_ROUTES = {
    "ratings:profile": "previews:profile",
    "ratings:session": "previews:session",
    "games:review": "previews:deal",
    "tournaments:page": "previews:tournament",
}


def _pictured(
    title: str, text: str, route: str, name: str | int, picture: Picture, key: str = ""
) -> Preview:
    query = {"key": key} if key else {}
    of_picture = query | {"v": version_of(picture)}
    picture_path = reverse(PICTURE_ROUTES[route], args=[name], query=of_picture)
    return Preview(title, text, reverse(route, args=[name], query=query), picture, picture_path)


def _lines(players: list[Participant], scores: list[int]) -> list[Line]:
    seated = (Occupant("", one.user_id, mark=one.user.mark if one.user else "") for one in players)
    return [
        Line(player.name, wording.signed(score), mark)
        for player, score, mark in zip(players, scores, marks(seated), strict=True)
    ]


def _scores(lines: tuple[Line, ...]) -> str:
    return ", ".join(f"{line.name} {line.figure}" for line in lines)


def _day(moment: datetime) -> str:
    return dateformat.format(timezone.localtime(moment), "d.m.Y")
