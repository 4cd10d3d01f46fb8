"""Every word form of a hunspell dictionary.

hunspell's own `unmunch` follows no affix that leads to another, as Latvian participles do.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Affix(NamedTuple):
    is_prefix: bool
    strip: str
    add: str
    # The flags of the affixes that may follow.
    then: str
    condition: re.Pattern[str]

    def on(self, word: str) -> str:
        if self.is_prefix:
            return self.add + word.removeprefix(self.strip)
        return word.removesuffix(self.strip) + self.add


Affixes = dict[str, list[Affix]]


def word_forms(dictionary: Path) -> set[str]:
    """`dictionary` is a .dic file in UTF-8 with flags of one sign, beside its .aff."""
    affixes = _read_affixes(dictionary.with_suffix(".aff"))
    forms: set[str] = set()
    for entry in dictionary.read_text(encoding="utf-8").splitlines()[1:]:
        word, _, flags = next(iter(entry.split()), "").partition("/")
        for form, own_flags in _suffixed(word, flags, affixes, depth=2):
            forms.add(form)
            forms.update(
                affix.on(form)
                for flag in {*flags, *own_flags}
                for affix in affixes[flag]
                if affix.is_prefix and affix.condition.search(form)
            )
    return {form for form in forms if form.isalpha()}


def _suffixed(word: str, flags: str, affixes: Affixes, depth: int) -> Iterator[tuple[str, str]]:
    yield word, flags
    for flag in flags if depth else ():
        for affix in affixes[flag]:
            if not affix.is_prefix and word.endswith(affix.strip) and affix.condition.search(word):
                yield from _suffixed(affix.on(word), affix.then, affixes, depth - 1)


def _read_affixes(path: Path) -> Affixes:
    affixes: Affixes = defaultdict(list)
    for line in path.read_text(encoding="utf-8").splitlines():
        match line.split():
            case ["PFX" | "SFX" as kind, flag, strip, added, condition, *_] if strip not in "YN":
                add, _, then = added.partition("/")
                pattern = re.compile(f"^{condition}" if kind == "PFX" else f"{condition}$")
                strip, add = ("" if part == "0" else part for part in (strip, add))
                affixes[flag].append(Affix(kind == "PFX", strip, add, then, pattern))
    return affixes
