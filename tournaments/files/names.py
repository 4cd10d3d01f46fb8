"""Reads a list of entrants, pasted or uploaded."""

import re
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.nicks import search_key
from tournaments.files import cells
from tournaments.files.cells import FileError, on_line
from tournaments.files.columns import PERSON, Layout
from tournaments.files.people import Person, has_contact
from tournaments.files.sources import Grid, Row

# Words of a title or a sum, which few names have.
_TITLE_WORD = re.compile(
    r"\b(players|entrants|names|list|total|tournament|cup|speletaj\w+|dalibniek\w+|vard(i|s)"
    r"|uzvards|saraksts|kopa|turnir\w+|kaus(s|a)|zol(e|es|ite|ites)|posms|игроки|участник\w+"
    r"|список|итого|всего|турнир\w*|кубок)\b|^[\W\d]*$"
)
_MORE_THAN_A_NAME = re.compile(r"\d{4}|[:;,]")
_TITLE = re.compile(
    r"(players|entrants|names|speletaji|dalibnieki|vardi|(dalibnieku|speletaju) saraksts"
    r"|игроки|участники|список участников):?"
)


class Listed(NamedTuple):
    line: int
    person: Person
    # It reads like a title or a sum.
    may_be_title: bool = False
    # Its cell held more than a name.
    is_odd: bool = False


def guess_names(grid: Grid) -> Layout:
    """A name a line, a spreadsheet's columns, or one line with commas or tabs."""
    layout = Layout.guess(grid, PERSON)
    if layout.start:
        return layout
    rows = grid.rows
    if rows and _TITLE.fullmatch(search_key(" ".join(rows[0].cells))):
        rows = rows[1:]
    is_plain = all(len(row.cells) == 1 for row in rows)
    if len(rows) == 1 and len(parts := list(filter(None, rows[0].cells))) > 2:
        rows, is_plain = [Row(rows[0].line, [one]) for one in parts], all(" " in p for p in parts)
    layout = Layout.guess(replace(grid, rows=rows), PERSON)
    return replace(layout, is_plain=layout.is_plain and is_plain)


def read_names(layout: Layout) -> list[Listed]:
    """Raises FileError."""
    layout.refuse_repeats(("name", "surname", "town", "team"))
    listed, problems = [], []
    for row in layout.rows():
        named = layout.named(row)
        if not any(person := Person.read(named)):
            continue
        if problem := person.problem():
            problems.append(on_line(row.line, problem))
        else:
            may_be_title = bool(_TITLE_WORD.search(search_key(person.name)))
            is_odd = _MORE_THAN_A_NAME.search(person.name) or any(map(has_contact, named.values()))
            listed.append(Listed(row.line, person, may_be_title, bool(is_odd)))
        if len(listed) > cells.MOST_ENTRANTS:
            raise FileError(cells.too_many_entrants())
        if len(problems) == cells.PROBLEMS_SHOWN:
            break
    if problems or not listed:
        raise FileError(*problems or [_("No names were found.")])
    return listed
