"""How nicks are spelled and compared."""

import re
import unicodedata

MIN_LENGTH = 2
MAX_LENGTH = 20
GUEST_PREFIX = "Viesis"

LATIN = "abcdefghijklmnopqrstuvwxyzāčēģīķļņōŗšūž"
CYRILLIC = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяґєіїў"
LETTERS_AND_DIGITS = frozenset(LATIN + LATIN.upper() + CYRILLIC + CYRILLIC.upper() + "0123456789")
PUNCTUATION = frozenset("_-.")

# Signs that pass for a Latin letter in upper or lower case. As case is ignored too, the pair
# I and l pulls in i, and В and B pull in в and b.
LOOK_ALIKES = str.maketrans("авекмнорстухіl10з", "abekmhopctyxiiio3")

# The computer players, and names that would pass for the site's own voice.
RESERVED = (
    *("Zīlīte", "Žagata", "Dzenis"),
    *("dators", "computer", "компьютер", "bots", "bot", "бот"),
    *("admin", "admins", "administrators", "administrator", "админ", "администратор"),
    *("moderators", "moderator", "модератор", "sistēma", "system", "система", "zole"),
    *(GUEST_PREFIX, "guest", "гость"),
)


def normalized(nick: str) -> str:
    """One Unicode form for every way to type the same letters."""
    return unicodedata.normalize("NFKC", nick).strip()


def nick_key(nick: str) -> str:
    """Equal for nicks that people could mistake for each other. Diacritics tell nicks apart."""
    return normalized(nick).casefold().translate(LOOK_ALIKES)


def search_key(nick: str) -> str:
    """Without case and diacritics, so that "janis" finds Jānis."""
    letters = unicodedata.normalize("NFKD", nick.strip()).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def is_reserved(nick: str) -> bool:
    """A reserved name, however it is accented, punctuated or numbered."""
    plain = re.sub(r"[_.-]", "", search_key(nick))
    stem_lengths = range(len(plain.rstrip("0123456789")), len(plain) + 1)
    # Any of the closing digits may stand for a letter, as in "adm1n1" or "b0t5".
    return any(nick_key(plain[:length]) in _RESERVED_KEYS for length in stem_lengths)


_RESERVED_KEYS = frozenset(nick_key(search_key(name)) for name in RESERVED)
