"""What a column's heading says that it holds, in Latvian, Russian or English."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from accounts.nicks import search_key

# How far down a header is looked for.
TITLE_LINES = 50
LONGEST_HEADING = 60
HEADINGS_READ = 400
# A column that is known, and of no use here.
UNUSED = "unused"

_HEADINGS = {
    "round": "round, karta, kartas, тур, тура, раунд",
    "table": "table, galds, galda, galdins, galdina, стол, стола",
    "name": """player, name, first name, full name, name surname, entrant, speletajs, dalibnieks,
        vards, vards uzvards, игрок, участник, имя, имя фамилия, фио""",
    "surname": "surname, last name, uzvards, фамилия",
    "points": """points, game points, punkti, mazie punkti, mazie, mp, пункты, очки, малые очки,
        малые пункты""",
    "zoles": "zoles, zoles won, zoles uzvaretas, zolu skaits, золе, золи, выиграно золе",
    "team": "team, komanda, команда",
    "town": "town, city, pilseta, novads, pagasts, dzivesvieta, pilseta novads, город",
    "category": "category, categories, kategorija, kategorijas, grupa, grupas, категория",
    "note": "note, notes, piezime, piezimes, примечание",
    UNUSED: """p k, npk, id, place, vieta, место, п, big points, lielie punkti, lielie, lp,
        большие пункты, большие очки, total, kopa, summa, итого, всего, phone, talrunis, talruna,
        telefons, telefona, tel, телефон, e mail, email, e pasts, epasts, почта, paraksts,
        signature, подпись, dalibas maksa, samaksats, dzimsanas gads, personas kods, adrese""",
}
# Words that change nothing, as in "Dalībnieka vārds un uzvārds" and "Galda nr.".
_FILLERS = {
    *("nr", "no", "numurs", "number", "номер", "un", "and", "и", "s"),
    *("dalibnieka", "speletaja", "игрока", "участника"),
}
_ROUND_WORDS = {"round", "karta", "kartas", "k", "r", "тур", "тура", "раунд"}
_TOTAL_WORDS = {"total", "kopa", "summa", "итого", "всего"}
_ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"]
_OF_A_ROUND = ("table", "points", "zoles", "note", UNUSED)


class Heading(NamedTuple):
    # Empty if it is not known.
    role: str = ""
    # In a protocol with columns for each round.
    round: int = 0


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|[0-9]+", search_key(text))


_ROLES = {
    frozenset(_words(heading)): role
    for role, headings in _HEADINGS.items()
    for heading in headings.split(",")
}


@lru_cache(maxsize=1024)
def heading(cell: str) -> Heading:
    if not cell or len(cell) > LONGEST_HEADING or ";" in cell or "\t" in cell:
        return Heading()
    if cell.strip() in ("#", "№"):
        return Heading(UNUSED)
    every = set(_words(cell))
    words = every - _FILLERS
    if every and not words:
        return Heading(UNUSED)
    if role := _ROLES.get(frozenset(words)):
        return Heading(role)
    if words & _TOTAL_WORDS and frozenset(words - _TOTAL_WORDS) in _ROLES:
        return Heading(UNUSED)
    numbers = [word for word in words if word in _ROMAN or (word.isdecimal() and len(word) < 3)]
    if len(numbers) != 1:
        return Heading()
    number = _ROMAN.index(numbers[0]) + 1 if numbers[0] in _ROMAN else int(numbers[0])
    if not (rest := words - {*numbers} - _ROUND_WORDS):
        return Heading("", number if words & _ROUND_WORDS else 0)
    role = _ROLES.get(frozenset(rest), "")
    return Heading(role, number) if role in _OF_A_ROUND else Heading()


def header_score(cells: Sequence[str]) -> int:
    """How many of a row's cells are known headings, or 0 if it cannot be the header."""
    roles = [heading(cell.strip()[: LONGEST_HEADING + 1]).role for cell in cells[:HEADINGS_READ]]
    return sum(map(bool, roles)) if {"name", "surname"} & set(roles) else 0
