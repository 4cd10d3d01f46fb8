"""What every file's cells have in common: limits, tidy text, numbers and names."""

import re
import unicodedata
from functools import lru_cache

from django.utils.translation import gettext as _

from accounts.nicks import search_key

SIZE_LIMIT = 1024 * 1024
MOST_ENTRANTS = 1000
NAME_LENGTH = 60
# Of a town, a team or a category.
DETAIL_LENGTH = 40
# More than any cell that is kept. Normalising takes quadratic time in a run of combining marks.
CELL_LENGTH = 300
PROBLEMS_SHOWN = 10
MOST_PLACE_POINTS = 9999

# Where a spreadsheet would begin a formula. Latvian Excel starts a new cell at any semicolon.
_FORMULA = r"(?=\s*'*[=+\-@])"
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
)
# "+6", "−6", "1." and "6,00". Three zeros after the mark could be a thousand, so they are refused.
_WHOLE_NUMBER = re.compile(r"'?(?:\+|([-‐‑‒−–—]))? ?([0-9]{1,9})(?:[.,]0{0,2})?")


class FileError(Exception):
    """With each problem in the reader's language."""

    def __init__(self, *problems: str) -> None:
        self.problems = problems[:PROBLEMS_SHOWN]
        super().__init__("\n".join(self.problems))


def on_line(line: int, problem: str) -> str:
    return _("Line %(line)s: %(problem)s") % {"line": line, "problem": problem}


def too_many_entrants() -> str:
    return _("A tournament has at most 1,000 entrants.")


def tidy(text: str) -> str:
    """Text that is too long for any use is cut short, and stays too long."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split())[:CELL_LENGTH])


def whole_number(text: str) -> int | None:
    found = _WHOLE_NUMBER.fullmatch(text.strip())
    return int(found[2]) * (-1 if found[1] else 1) if found else None


def place_points(text: str) -> tuple[int, ...]:
    """What a season gives for first place, second and so on. Raises FileError."""
    numbers = [whole_number(one) for one in re.findall(r"[^\s,;]+", text)]
    points = tuple(one for one in numbers if one is not None and 0 <= one <= MOST_PLACE_POINTS)
    if not 0 < len(points) == len(numbers) <= MOST_ENTRANTS or not any(points):
        raise FileError(_("Give whole numbers up to 9999, with commas between: 25, 20, 18."))
    if list(points) != sorted(points, reverse=True):
        raise FileError(_("Begin with first place. A lower place cannot get more points."))
    return points


def name_key(name: str) -> str:
    """Equal for one name in any case. Diacritics count: Kalns and Kaļns are two people."""
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".")


@lru_cache(maxsize=4 * MOST_ENTRANTS)
def name_order(name: str) -> tuple[str, str]:
    return search_key(name), name


def as_text(name: str) -> str:
    """With the apostrophe that keeps a spreadsheet from running it."""
    return re.sub(rf"(^|;){_FORMULA}", r"\1'", name)


def from_text(cell: str) -> str:
    return re.sub(rf"(^|;)'{_FORMULA}", r"\1", cell)
