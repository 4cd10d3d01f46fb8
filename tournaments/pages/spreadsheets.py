"""What a tournament's two workbooks hold."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.files.results import NO_SHOW_MARKS
from tournaments.files.workbooks import Cell, Sheet, without_empty, workbook
from tournaments.rules.standings import Standing, TableResult
from tournaments.scores import Scores


def results_workbook(scores: Scores) -> bytes:
    header = [_("Round"), _("Table no."), *_person_headings(), _("Points"), _("Big points")]
    rows: list[list[Cell]] = [[*header, _("Zoles"), pgettext("a column", "Note")]]
    for number, table in scores.tables:
        for seat, pk in enumerate(table.players):
            figures = (
                table.points[seat],
                table.big_points[seat],
                table.zoles[seat] if table.zoles else 0,
            )
            rows.append(
                [table.round, number, *_person(scores, pk), *figures, _note(scores, table, seat)]
            )
    return workbook({_("Results"): without_empty(rows, (3, 4, 5, 8, 9))})


def standings_workbook(scores: Scores) -> bytes:
    sheets = {_("Standings"): _protocol(scores)}
    place, figures = pgettext("in a match", "Place"), [_("Big points"), _("Points")]
    if scores.teams:
        sheets[_("Teams")] = [
            [place, _("Team"), *figures, _("Entrants")],
            *(
                [
                    t.total.place,
                    t.total.player,
                    *_figures(t.total),
                    ", ".join(_names(scores, t.members)),
                ]
                for t in scores.teams
            ),
        ]
    if scores.categories:
        rows: list[list[Cell]] = [[_("Category"), place, _("Player"), *figures]]
        for name, lines in scores.categories.items():
            for line in lines:
                rows.append([name, line.place, scores.players[line.player].name, *_figures(line)])
        sheets[_("Categories")] = rows
    if scores.most_zoles:
        rows = [[place, _("Player"), _("Zoles")]]
        rows += ([z.place, scores.players[z.player].name, z.zoles] for z in scores.most_zoles)
        sheets[_("Zoles")] = rows
    return workbook(sheets)


def _protocol(scores: Scores) -> Sheet:
    """A row for each player, and three columns for each round."""
    rounds = sorted({table.round for _number, table in scores.tables})
    own: dict[tuple[int | None, int], list[Cell]] = {}
    for number, table in scores.tables:
        for seat, pk in enumerate(table.players):
            never_came = seat in table.absent and not table.points[seat]
            points = NO_SHOW_MARKS[0] if never_came else table.points[seat]
            own[pk, table.round] = [number, table.big_points[seat], points]
    header: list[Cell] = [
        pgettext("in a match", "Place"),
        *_person_headings(),
        _("Big points"),
        _("Points"),
        _("Zoles"),
    ]
    for number in rounds:
        name = _("Round %(number)s") % {"number": number}
        header += [
            f"{name}: {one.lower()}" for one in (_("Table no."), _("Big points"), _("Points"))
        ]
    lines = {line.player: line for line in scores.standings}
    rows = [header]
    for pk in (*lines, *scores.disqualified):
        line = lines.get(pk)
        totals = (
            [line.place, *_figures(line), line.zoles] if line and line.has_played else [None] * 4
        )
        each = (cell for number in rounds for cell in own.get((pk, number), [None] * 3))
        rows.append([totals[0], *_person(scores, pk), *totals[1:], *each])
    return without_empty(rows, (2, 3, 4, 7))


def _person_headings() -> list[str]:
    return [_("Player"), _("Town"), _("Team"), _("Category")]


def _person(scores: Scores, pk: int | None) -> list[str]:
    if pk is None:
        return [pgettext("in a file", "computer"), "", "", ""]
    player = scores.players[pk]
    return [
        player.name,
        player.person.town,
        player.person.team,
        ", ".join(player.person.categories),
    ]


def _note(scores: Scores, table: TableResult[int], seat: int) -> str:
    notes = {
        pgettext("in a file", "absent"): seat in table.absent,
        pgettext("in a file", "computer"): table.players[seat] is None,
        pgettext("in a file", "disqualified"): table.players[seat] in scores.disqualified,
    }
    return " ".join(word for word, holds in notes.items() if holds)


def _figures(line: Standing[int] | Standing[str]) -> list[Cell]:
    return [line.big_points, line.points]


def _names(scores: Scores, lines: Iterable[Standing[int]]) -> list[str]:
    return [scores.players[line.player].name for line in lines]
