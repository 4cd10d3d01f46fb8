"""Finds swearing in Latvian, Russian (in either alphabet) and English."""

import re
import unicodedata
from collections.abc import Iterator
from enum import IntEnum
from itertools import groupby
from string import digits

from moderation import swearwords

__all__ = ["is_abusive", "mask"]

MASK = "*"
# "f***" is masked already, and one letter says too little to judge by.
FEWEST_LETTERS = 2
FEWEST_SPACED_LETTERS = 3
LONGEST_ENDING = 12
# How many signs on either side of a word are read for its neighbours.
COMPANY = 30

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

# Latvian as it is typed without diacritics: "sh" for š, "nj" for ņ.
_DIGRAPH = re.compile("(?<=[scz])h|(?<=[gkln])j")

Span = tuple[int, int]


class Rudeness(IntEnum):
    CLEAN = 0
    # It has an innocent reading too, so it counts only in a rude phrase, or beside sure swearing.
    DOUBTFUL = 1
    SWEARING = 2


Findings = dict[Span, Rudeness]


def _bare(text: str) -> str:
    return "".join(s for s in unicodedata.normalize("NFD", text) if not unicodedata.combining(s))


def _whole_words(entries: str) -> re.Pattern[str]:
    return re.compile("|".join(entries.replace("-", r"[^\W\d]*").split()))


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
_LATVIAN_STEMS = _compile(swearwords.LATVIAN)
_CYRILLIC_STEMS = _compile(swearwords.RUSSIAN)
_INNOCENT = _whole_words(swearwords.INNOCENT)
_DOUBTFUL = _whole_words(_bare(swearwords.INNOCENT + swearwords.DOUBTFUL))
_SENTENCE_END = re.compile(r"[.!?;]")
_RUDE_COMPANY = re.compile(rf"(?<!\S)(?:{'|'.join(swearwords.RUDE_COMPANY)})(?!\S)")
_INNOCENT_COMPANY = re.compile(rf"(?<!\S)(?:{'|'.join(swearwords.INNOCENT_COMPANY)})(?!\S)")


def is_abusive(text: str) -> bool:
    return bool(_swearing(text))


def mask(text: str) -> str:
    """The text with each swear word replaced by as many stars."""
    signs = list(text)
    for start, end in _swearing(text):
        signs[start:end] = MASK * (end - start)
    return "".join(signs)


def _swearing(text: str) -> list[Span]:
    found = {span: _in_company(text, span, verdict) for span, verdict in _findings(text)}
    is_sure = Rudeness.SWEARING in found.values()
    return [span for span, verdict in found.items() if verdict] if is_sure else []


def _in_company(text: str, span: Span, alone: Rudeness) -> Rudeness:
    start, end = span
    before = _SENTENCE_END.split(text[max(start - COMPANY, 0) : start])[-1]
    after = _SENTENCE_END.split(text[end : end + COMPANY])[0]
    word = _STRETCH.sub(r"\1", text[start:end])
    words = [*_LETTERS.findall(before), f"<{word}>", *_LETTERS.findall(after)]
    phrase = _bare(" ".join(words).casefold())
    if _INNOCENT_COMPANY.search(phrase):
        return Rudeness.CLEAN
    return Rudeness.SWEARING if _RUDE_COMPANY.search(phrase) else alone


def _findings(text: str) -> Iterator[tuple[Span, Rudeness]]:
    text = _INNOCENT_PHRASE.sub(lambda phrase: " " * len(phrase[0]), text)
    for chunk in _CHUNK.finditer(text):
        words = list(_WORD.finditer(text, *chunk.span()))
        found = {span: verdict for word in words for span, verdict in _within(word).items()}
        # Punctuation may also cut one word into pieces, as in "fu.ck".
        if len(words) > 1 and Rudeness.SWEARING not in found.values():
            found |= _joined(words)
        yield from found.items()
    for spaced, run in groupby(_WORD.finditer(text), key=lambda word: len(word[0]) == 1):
        letters = list(run)
        if spaced and len(letters) >= FEWEST_SPACED_LETTERS:
            # The first or the last may be a word of its own, as in "a b i t c h".
            yield from (_joined(letters) or _joined(letters[1:]) or _joined(letters[:-1])).items()


def _joined(pieces: list[re.Match[str]]) -> Findings:
    verdict = _judge("".join(piece[0] for piece in pieces))
    return {(pieces[0].start(), pieces[-1].end()): verdict} if verdict else {}


def _within(word: re.Match[str]) -> Findings:
    """The word itself, or the words that a nick such as "BigShit99" is glued from."""
    if verdict := _judge(word[0]):
        return {word.span(): verdict}
    text = word.string
    spans: set[Span] = set()
    # Digits may part two words, or stand for letters inside one.
    for run in (word, *_LETTERS.finditer(text, *word.span())):
        start, end = run.span()
        humps = [at for at in range(start + 1, end) if text[at].isupper() > text[at - 1].isupper()]
        spans.update([run.span()], zip([start, *humps], [*humps, end], strict=True))
    spans |= {(start, start + len(text[start:end].rstrip(digits))) for start, end in spans}
    verdicts = {span: _judge(text[slice(*span)]) for span in spans - {word.span()}}
    return {span: verdict for span, verdict in verdicts.items() if verdict}


def _judge(word: str) -> Rudeness:
    written = unicodedata.normalize("NFKC", word).casefold()
    if written.startswith(MASK):
        # Stars around a word are emphasis.
        written = written.strip(MASK)
    unstretched = _REPEAT.sub(r"\1", written)
    if unstretched in swearwords.ONLY_AS_WRITTEN:
        return Rudeness.SWEARING
    bare = _bare(written)
    if not _fits_a_stem(bare) or _INNOCENT.fullmatch(written) or _INNOCENT.fullmatch(unstretched):
        return Rudeness.CLEAN
    # Whoever types diacritics means the ones that they left out, too.
    is_doubtful = bare == written and _DOUBTFUL.fullmatch(_DIGRAPH.sub("", unstretched))
    return Rudeness.DOUBTFUL if is_doubtful else Rudeness.SWEARING


def _fits_a_stem(bare: str) -> bool:
    if sum(sign.isalpha() for sign in bare) < FEWEST_LETTERS:
        return False
    if _LATIN.search(bare):
        latin = _STRETCH.sub(r"\1\1", bare.translate(_AS_LATIN))
        latvian = _DIGRAPH.sub("", latin)
        if _LATIN_STEMS.search(latin) or (latvian != latin and _LATVIAN_STEMS.search(latvian)):
            return True
    cyrillic = _CYRILLIC.search(bare) and _STRETCH.sub(r"\1\1", bare.translate(_AS_CYRILLIC))
    return bool(cyrillic and _CYRILLIC_STEMS.search(cyrillic))
