"""Finds swearing in Latvian, Russian (in either alphabet) and English."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from string import digits

from moderation import swearwords

__all__ = ["is_abusive", "mask"]

MASK = "*"
# "f***" is masked already, and one letter says too little to judge by.
FEWEST_LETTERS = 2
FEWEST_SPACED_LETTERS = 3
LONGEST_ENDING = 12

_AS_LATIN = str.maketrans("авекмнорстухі0134567@$!#", "abekmhopctyxioieasbtasi*")
_AS_CYRILLIC = str.maketrans("abekmhopctyxu0346@#", "авекмнорстухиозчба*")
_LATIN = re.compile("[a-z]")
_CYRILLIC = re.compile("[а-я]")
_STRETCH = re.compile(r"([^*])\1{2,}")
_REPEAT = re.compile(r"(.)\1+")

_SIGN = r"(?:[^\W_]|[\u0300-\u036f*#@$])"
_CHUNK = re.compile(r"\S+")
_WORD = re.compile(rf"{_SIGN}+(?:!{_SIGN}+)*")
_LETTERS = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f])+")
_INNOCENT_PHRASE = re.compile("|".join(swearwords.INNOCENT_PHRASES), re.IGNORECASE)

Span = tuple[int, int]


def _compile(stems: str) -> re.Pattern[str]:
    """Nothing in the result repeats without a bound, so a search takes linear time."""
    patterns = []
    for stem in stems.split():
        body = re.sub(r"\w", r"(?:\g<0>{1,2}|\\*)", stem.strip("-"))
        start = r"(?!\*)" if stem.startswith("-") else r"^(?!\*)"
        # An open ending needs no pattern: the match just stops there.
        end = "" if stem.endswith("-") else "$"
        patterns.append(start + body.replace("-", f".{{0,{LONGEST_ENDING}}}") + end)
    return re.compile("|".join(patterns))


_LATIN_STEMS = _compile(swearwords.LATVIAN + swearwords.RUSSIAN_IN_LATIN + swearwords.ENGLISH)
_CYRILLIC_STEMS = _compile(swearwords.RUSSIAN)


def is_abusive(text: str) -> bool:
    return any(_swearing(text))


def mask(text: str) -> str:
    """The text with each swear word replaced by as many stars."""
    signs = list(text)
    for start, end in _swearing(text):
        signs[start:end] = MASK * (end - start)
    return "".join(signs)


def _swearing(text: str) -> Iterator[Span]:
    text = _INNOCENT_PHRASE.sub(lambda phrase: " " * len(phrase[0]), text)
    for chunk in _CHUNK.finditer(text):
        words = list(_WORD.finditer(text, *chunk.span()))
        found = [span for word in words for span in _within(word)]
        # Punctuation may also cut one word into pieces, as in "fu.ck".
        yield from found or (_joined(words) if len(words) > 1 else ())
    for spaced, run in groupby(_WORD.finditer(text), key=lambda word: len(word[0]) == 1):
        letters = list(run)
        if spaced and len(letters) >= FEWEST_SPACED_LETTERS:
            # The first or the last may be a word of its own, as in "a b i t c h".
            yield from _joined(letters) or _joined(letters[1:]) or _joined(letters[:-1])


def _joined(pieces: list[re.Match[str]]) -> list[Span]:
    swears = _is_swear_word("".join(piece[0] for piece in pieces))
    return [(pieces[0].start(), pieces[-1].end())] if swears else []


def _within(word: re.Match[str]) -> list[Span]:
    """The word itself, or the words that a nick such as "BigShit99" is glued from."""
    if _is_swear_word(word[0]):
        return [word.span()]
    text = word.string
    spans: set[Span] = set()
    # Digits may part two words, or stand for letters inside one.
    for run in (word, *_LETTERS.finditer(text, *word.span())):
        start, end = run.span()
        humps = [at for at in range(start + 1, end) if text[at].isupper() > text[at - 1].isupper()]
        spans.update([run.span()], zip([start, *humps], [*humps, end], strict=True))
    spans |= {(start, start + len(text[start:end].rstrip(digits))) for start, end in spans}
    return [span for span in spans - {word.span()} if _is_swear_word(text[slice(*span)])]


def _is_swear_word(word: str) -> bool:
    written = unicodedata.normalize("NFKC", word).casefold()
    if written in swearwords.INNOCENT:
        return False
    if _REPEAT.sub(r"\1", written) in swearwords.ONLY_AS_WRITTEN:
        return True
    bare = "".join(s for s in unicodedata.normalize("NFD", written) if not unicodedata.combining(s))
    if bare.startswith(MASK):
        # Stars around a word are emphasis.
        bare = bare.strip(MASK)
    if sum(sign.isalpha() for sign in bare) < FEWEST_LETTERS:
        return False
    readings = ((_LATIN, _AS_LATIN, _LATIN_STEMS), (_CYRILLIC, _AS_CYRILLIC, _CYRILLIC_STEMS))
    return any(
        alphabet.search(bare) and stems.search(_STRETCH.sub(r"\1\1", bare.translate(look_alikes)))
        for alphabet, look_alikes, stems in readings
    )
