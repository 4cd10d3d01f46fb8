"""A finished tournament in a few sentences, for the local paper and a link's preview.

It is in Latvian whoever reads it. Names stand only where Latvian leaves them undeclined.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from django.utils import timezone, translation
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext_lazy

from accounts.wordfilter import masked
from games.wording import signed
from tournaments.models import Tournament
from tournaments.rules.standings import Standing
from tournaments.scores import Scores

LANGUAGE = "lv"
MOST_NAMED = 6
_IN_MONTH = (
    pgettext_lazy("on a day of", "January"),
    pgettext_lazy("on a day of", "February"),
    pgettext_lazy("on a day of", "March"),
    pgettext_lazy("on a day of", "April"),
    pgettext_lazy("on a day of", "May"),
    pgettext_lazy("on a day of", "June"),
    pgettext_lazy("on a day of", "July"),
    pgettext_lazy("on a day of", "August"),
    pgettext_lazy("on a day of", "September"),
    pgettext_lazy("on a day of", "October"),
    pgettext_lazy("on a day of", "November"),
    pgettext_lazy("on a day of", "December"),
)


def report(tournament: Tournament, scores: Scores) -> tuple[str, ...]:
    """Its paragraphs."""
    if not (lines := [line for line in scores.standings if line.has_played]):
        return ()
    with translation.override(LANGUAGE):
        parts = (_occasion(tournament, len(lines)), _winners(lines, scores), _side_prizes(scores))
        return tuple(filter(None, (" ".join(sentences) for sentences in parts)))


def _occasion(tournament: Tournament, players: int) -> Iterator[str]:
    day = timezone.localtime(tournament.starts_at)
    facts = {"year": day.year, "day": day.day, "month": _IN_MONTH[day.month - 1]}
    yield _("On %(day)s %(month)s %(year)s the Zole tournament “%(name)s” was held.") % {
        "name": tournament.name,
        **facts,
    }
    if tournament.venue:
        yield _("The venue was %(venue)s.") % {"venue": masked(tournament.venue).rstrip(".")}
    count = ngettext("%(count)s player", "%(count)s players", players) % {"count": players}
    yield ngettext(
        "It had %(players)s and %(count)s round.",
        "It had %(players)s and %(count)s rounds.",
        tournament.round,
    ) % {"players": count, "count": tournament.round}


def _winners(lines: Sequence[Standing[int]], scores: Scores) -> Iterator[str]:
    sentences = (
        (
            _("The winner was %(who)s, with %(score)s."),
            _("%(who)s shared first place, with %(score)s."),
        ),
        (
            _("%(who)s came second, with %(score)s."),
            _("%(who)s shared second place, with %(score)s."),
        ),
        (
            _("%(who)s came third, with %(score)s."),
            _("%(who)s shared third place, with %(score)s."),
        ),
    )
    for place, (alone, shared) in enumerate(sentences, 1):
        if own := [line for line in lines if line.place == place]:
            facts = {"who": _people(own, scores), "score": _score(own[0])}
            yield (alone if len(own) == 1 else shared) % facts


def _side_prizes(scores: Scores) -> Iterator[str]:
    if teams := [
        one.total for one in scores.teams if one.total.place == 1 and one.total.has_played
    ]:
        names = _listed([_("“%(name)s”") % {"name": team.player} for team in teams])
        yield _("Among the teams, %(who)s won, with %(score)s.") % {
            "who": names,
            "score": _score(teams[0]),
        }
    for name, lines in list(scores.categories.items())[:MOST_NAMED]:
        best = _people([line for line in lines if line.place == 1], scores)
        yield _("In the category “%(name)s”, %(who)s did best.") % {"name": name, "who": best}
    if most := [line for line in scores.most_zoles if line.place == 1]:
        facts = {"who": _people(most, scores), "count": most[0].zoles}
        yield _("%(who)s won the most zoles: %(count)s.") % facts


def _people(lines: Sequence[Standing[int]], scores: Scores) -> str:
    players = (scores.players[line.player] for line in lines)
    return _listed([f"{one.name} ({one.town})" if one.town else one.name for one in players])


def _listed(names: Sequence[str]) -> str:
    *first, last = names if len(names) <= MOST_NAMED else [*names[:MOST_NAMED], _("others")]
    return (
        _("%(first)s and %(last)s") % {"first": ", ".join(first), "last": last} if first else last
    )


def _score(line: Standing[Any]) -> str:
    big = line.big_points
    figure = number_format(f"{float(big):.2f}".rstrip("0").rstrip("."))
    # A fraction takes the plural.
    count = int(big) if big.denominator == 1 else 2
    text = ngettext("%(big)s big point (%(points)s)", "%(big)s big points (%(points)s)", count)
    return text % {"big": figure, "points": signed(line.points)}
