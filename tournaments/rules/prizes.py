"""Standings by team and by category, and the most zoles won. Each is read off the standings."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic

from tournaments.rules.standings import Player, Standing, in_places, places_by


@dataclass
class TeamStanding(Generic[Player]):
    # Its `player` is the team's name.
    total: Standing[str]
    # The best first.
    members: list[Standing[Player]] = field(default_factory=list)


def by_team(
    lines: Iterable[Standing[Player]], teams: Mapping[Player, str]
) -> list[TeamStanding[Player]]:
    """By the members' big points, then their game points. Equal teams share a place."""
    found: dict[str, TeamStanding[Player]] = {}
    for line in lines:
        if name := teams.get(line.player):
            team = found.setdefault(name, TeamStanding(Standing(name)))
            team.members.append(line)
            team.total.parts += line.parts
            team.total.points += line.points
            team.total.has_played |= line.has_played
    return [found[total.player] for total in in_places(found[name].total for name in sorted(found))]


def by_category(
    lines: Iterable[Standing[Player]], categories: Mapping[Player, Collection[str]]
) -> dict[str, list[Standing[Player]]]:
    """Those who have played, with their places among themselves."""
    members: dict[str, list[Standing[Player]]] = {}
    for line in lines:
        for name in categories.get(line.player, ()) if line.has_played else ():
            members.setdefault(name, []).append(replace(line))
    return {name: in_places(members[name]) for name in sorted(members)}


def most_zoles(lines: Sequence[Standing[Player]]) -> list[Standing[Player]]:
    """Those who have won any, placed by that alone."""
    return places_by((replace(line) for line in lines if line.zoles), lambda line: (line.zoles,))
