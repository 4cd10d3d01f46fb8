"""How nicks are spelled and compared."""

import re
import string
import unicodedata

MIN_LENGTH = 2
MAX_LENGTH = 20
# With every letter decomposed and spaces around, no nick is longer.
LONGEST_TYPED = 150
GUEST_PREFIX = "Viesis"

_LETTERS = string.ascii_lowercase + "āčēģīķļņōŗšūž" + "абвгдеёжзийклмнопрстуфхцчшщъыьэюяґєіїў"
SIGNS = frozenset(_LETTERS + _LETTERS.upper() + string.digits + "_-.")

# Cyrillic letters and digits that pass for another sign, in upper or in lower case.
_LOOK_ALIKES = str.maketrans("авекмнорстухіз01", "abekmhopctyxi3oi")
# The upright strokes: Latin I, Cyrillic І and the digit pass for a small L.
_STROKES = str.maketrans("IІ1", "lll")

# The computer players, guests, and names that would pass for the site's own voice.
RESERVED = (
    *("Zīlīte", "Žagata", "Dzenis", "Cielava"),
    *("dators", "computer", "компьютер", "bots", "bot", "бот"),
    *(GUEST_PREFIX, "guest", "гость"),
    *("admin", "admins", "administrators", "administrator", "админ", "администратор"),
    *("moderators", "moderator", "модератор", "sistēma", "system", "система", "zole"),
)


def normalized(nick: str) -> str:
    """One Unicode form for every way to type the same letters. What is too long stays so."""
    if len(nick) > LONGEST_TYPED:
        return nick[:LONGEST_TYPED]
    return unicodedata.normalize("NFKC", nick).strip()


def nick_key(nick: str) -> str:
    """Equal for nicks that differ only in case, Unicode form or look-alike letters."""
    return normalized(nick).casefold().translate(_LOOK_ALIKES)


def stroke_key(nick: str) -> str:
    """Equal for "Ilze" and "llze".

    One key that ignored case and also took I for l would have to take Aija for Alja.
    """
    return nick_key(normalized(nick).translate(_STROKES))


def search_key(nick: str) -> str:
    """Without case and diacritics, so that "janis" finds Jānis."""
    return _without_diacritics(nick).casefold()


def is_reserved(nick: str) -> bool:
    """A reserved name, however it is accented, punctuated or numbered."""
    plain = re.sub(r"[_.-]", "", _without_diacritics(nick))
    # Some of the closing digits may stand for letters, as in "adm1n1".
    stems = (plain[:end] for end in range(len(plain.rstrip(string.digits)), len(plain) + 1))
    return any({nick_key(stem), stroke_key(stem)} & _RESERVED_KEYS for stem in stems)


def _without_diacritics(nick: str) -> str:
    signs = unicodedata.normalize("NFKD", nick[:LONGEST_TYPED]).strip()
    return "".join(sign for sign in signs if not unicodedata.combining(sign))


_RESERVED_KEYS = frozenset(nick_key(search_key(name)) for name in RESERVED)
