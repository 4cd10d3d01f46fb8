"""One season's table as its page and its workbook show it."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.timezone import localtime
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.nicks import search_key
from accounts.wordfilter import masked
from clubs.models import Season
from clubs.seasons.tables import Book, Who, named
from tournaments.files.cells import name_order
from tournaments.files.workbooks import Cell, Sheet, Struck, without_empty, workbook
from tournaments.rules.seasons import Mark, SeasonLine


class Row(NamedTuple):
    name: str
    # A town, or a team's members.
    detail: str
    line: SeasonLine[Any]


class ShownSeason:
    def __init__(self, season: Season, masks: bool) -> None:
        self._book, self._masks = Book([season]), masks
        [self.table] = self._book.tables
        self._counted = self.table.counted
        everyone = (line.player for line in self._counted.players)
        self._people = named(self._book.people(everyone, masks))

    @cached_property
    def players(self) -> list[Row]:
        return self._rows(self._counted.players)

    @cached_property
    def teams(self) -> list[Row]:
        def members(team: str) -> str:
            names = (self._people[who].name for who in self._counted.team_members[team])
            return ", ".join(sorted(names, key=name_order))

        lines = self._counted.teams
        return _in_order(Row(self._word(one.player), members(one.player), one) for one in lines)

    @property
    def has_teams(self) -> bool:
        return bool(self._counted.teams)

    @cached_property
    def categories(self) -> dict[str, list[SeasonLine[Who]]]:
        return {self._word(name): lines for name, lines in self._counted.categories.items()}

    def category(self, asked: str) -> tuple[str, list[Row]] | None:
        key = search_key(asked)
        name = next((name for name in self.categories if search_key(name) == key), None)
        return None if name is None else (name, self._rows(self.categories[name]))

    def workbook(self) -> bytes:
        sheets = {_("Standings"): self._sheet(self.players, _("Player"), _("Town"))}
        if self.teams:
            sheets[_("Teams")] = self._sheet(self.teams, _("Team"), _("Players"))
        if self.categories:
            own = [(k, row) for k, lines in self.categories.items() for row in self._rows(lines)]
            sheet = self._sheet([row for _name, row in own], _("Player"), _("Town"))
            names = [_("Category"), *(name for name, _row in own)]
            sheets[_("Categories")] = [[k, *row] for k, row in zip(names, sheet, strict=True)]
        return workbook(sheets)

    def _sheet(self, rows: Sequence[Row], name: str, detail: str) -> Sheet:
        heading = _("Stage %(number)s")
        stages = [
            f"{heading % {'number': number}} {localtime(stage.tournament.starts_at):%d.%m.%Y}"
            for number, stage in self.table.played
        ]
        header = [_("Place"), name, detail, pgettext("of a season", "Total"), _("Points"), *stages]
        body = [
            [line.place, own, more, line.total, line.points, *map(_cell, line.marks)]
            for own, more, line in rows
        ]
        return without_empty([header, *body], [2])

    def _rows(self, lines: Iterable[SeasonLine[Who]]) -> list[Row]:
        people = self._people
        return _in_order(
            Row(people[one.player].name, people[one.player].town, one) for one in lines
        )

    def _word(self, text: str) -> str:
        return masked(text) if self._masks else text


def _in_order(rows: Iterable[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (row.line.place, name_order(row.name)))


def _cell(mark: Mark) -> Cell:
    return mark.worth if mark.counts or mark.worth is None else Struck(mark.worth)
