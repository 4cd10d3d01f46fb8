"""Reads a list of entrants, pasted or uploaded."""

import re
from collections.abc import Iterable

from django.utils.translation import gettext as _

from accounts.nicks import search_key
from tournaments.files import cells
from tournaments.files.cells import FileError, on_line

_HEADINGS = {
    **dict.fromkeys(("player", "name", "first name", "speletajs", "dalibnieks"), "name"),
    **dict.fromkeys(("vards", "vards, uzvards", "vards uzvards", "игрок", "имя"), "name"),
    **dict.fromkeys(("uzvards, vards", "uzvards vards", "vards un uzvards"), "name"),
    **dict.fromkeys(("surname", "last name", "uzvards", "фамилия"), "surname"),
}
_TITLES = {
    "players",
    "entrants",
    "names",
    "speletaji",
    "dalibnieki",
    "dalibnieku saraksts",
    "speletaju saraksts",
    "vardi",
    "игроки",
    "участники",
}
_LIST_MARK = re.compile(r"^(?:\d{1,4}(?:[.)]\s*|[;,\s]\s*|$)|[-–•*]\s+)(?!\d)")


def read_names(text: str) -> list[str]:
    """A name a line, a spreadsheet's column under its heading, or one line with commas or tabs.

    Raises FileError.
    """
    names: dict[str, tuple[int, str]] = {}
    problems = []
    for line, typed in _typed_names(text):
        if not (name := cells.from_text(cells.tidy(typed))):
            continue
        if problem := cells.name_problem(name):
            problems.append(on_line(line, problem))
        elif earlier := names.get(cells.name_key(name)):
            again = _("%(name)s is already on line %(line)s. Tell namesakes apart, as with a town.")
            problems.append(on_line(line, again % {"name": name, "line": earlier[0]}))
        else:
            names[cells.name_key(name)] = line, name
        if len(names) > cells.MOST_ENTRANTS:
            raise FileError(cells.too_many_entrants())
        if len(problems) == cells.PROBLEMS_SHOWN:
            break
    if problems:
        raise FileError(*problems)
    return [name for _line, name in names.values()]


def _typed_names(text: str) -> Iterable[tuple[int, str]]:
    if (rows := cells.rows_under_header(text, _HEADINGS, ["name"])) is not None:
        return (
            (row.line, f"{_LIST_MARK.sub('', row.cells['name'])} {row.cells.get('surname', '')}")
            for row in rows
        )
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    if lines and search_key(cells.tidy(lines[0][1])).strip(":;,") in _TITLES:
        del lines[0]
    if len(lines) == 1 and len(parts := re.findall(r"[^,;\s][^,;\t]*", lines[0][1])) > 2:
        lines = [(lines[0][0], part) for part in parts]
    return ((number, _without_marks(line)) for number, line in lines)


def _without_marks(line: str) -> str:
    """A first name and a surname may come in two cells, after a list's number."""
    parts = re.split("[;\t]+", _LIST_MARK.sub("", line.strip()))
    return " ".join(re.sub(r'^"(.*)"$', r"\1", part.strip(" ,")) for part in parts)
