"""The words of the game: what each means, and the forms in which a text may hold it."""

import re
from enum import StrEnum
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

# Of the three languages, in lower case. Python and browsers read it alike.
LETTER = "[a-zāčēģīķļņšūžа-яё]"


class Word(StrEnum):
    """In the order in which the course teaches them."""

    TRICK = "trick"
    SUIT = "suit"
    TRUMP = "trump"
    CARD_POINTS = "card_points"
    DEAL = "deal"
    LIELAIS = "lielais"
    MAZIE = "mazie"
    TALON = "talon"
    BURY = "bury"
    GAME_POINTS = "game_points"
    JANI = "jani"
    BEZSTIKIS = "bezstikis"
    PULE = "pule"
    ZOLE = "zole"
    MAZA_ZOLE = "maza_zole"
    GALDS = "galds"
    FOREHAND = "forehand"
    DEALER = "dealer"
    RONDO = "rondo"


class Entry(NamedTuple):
    name: str | Promise
    # In lower case, parted by commas. "*" stands for any ending.
    forms: str | Promise
    meaning: str | Promise

    @property
    def pattern(self) -> str:
        return "|".join(
            form.strip().replace("*", f"{LETTER}*") for form in str(self.forms).split(",")
        )


GLOSSARY = {
    Word.TRICK: Entry(
        pgettext_lazy("word", "Trick"),
        pgettext_lazy("forms of a word", "trick, tricks"),
        _(
            "One card from each player. The strongest takes them all, and its player starts the"
            " next trick."
        ),
    ),
    Word.SUIT: Entry(
        pgettext_lazy("word", "Suit"),
        pgettext_lazy("forms of a word", "suit, suits"),
        _(
            "Clubs ♣, spades ♠, hearts ♥ or diamonds ♦. Play the suit of a trick's first card if"
            " you have it. The ace is the strongest, then the ten, the king and the nine."
        ),
    ),
    Word.TRUMP: Entry(
        pgettext_lazy("word", "Trump"),
        pgettext_lazy("forms of a word", "trump*"),
        _(
            "A card with a gold star in its corner, which beats any card without one."
            " Queens are the strongest, then jacks, each in the order ♣ ♠ ♥ ♦, and then the"
            " diamonds: A, 10, K, 9, 8, 7."
        ),
    ),
    Word.CARD_POINTS: Entry(
        pgettext_lazy("word", "Card points"),
        pgettext_lazy("forms of a word", "card point*"),
        _(
            "What the cards are worth: an ace 11, a ten 10, a king 4, a queen 3 and a jack 2."
            " There are 120, and whoever plays alone needs 61."
        ),
    ),
    Word.DEAL: Entry(
        pgettext_lazy("word", "Deal"),
        pgettext_lazy("forms of a word", "deal, deals"),
        _("One round of the game: each gets eight cards, and they are played out in eight tricks."),
    ),
    Word.LIELAIS: Entry(
        pgettext_lazy("word", "Lielais"),
        pgettext_lazy("forms of a word", "lielais, declarer*"),
        _(
            "The player who plays alone against the other two. After picking up, the lielais needs"
            " 61 card points."
        ),
    ),
    Word.MAZIE: Entry(
        pgettext_lazy("word", "Mazie"),
        pgettext_lazy("forms of a word", "mazie, defender*"),
        _(
            "The two who play together against the lielais. Their card points are added up, and 60"
            " win."
        ),
    ),
    Word.TALON: Entry(
        pgettext_lazy("word", "Talon"),
        pgettext_lazy("forms of a word", "talon"),
        _(
            "The two cards that lie face down after the dealing. Whoever picks them up becomes the"
            " lielais."
        ),
    ),
    Word.BURY: Entry(
        pgettext_lazy("word", "To bury"),
        pgettext_lazy("forms of a word", "bury, burying, buried, buries"),
        _("To put any two cards aside after picking up. Their card points count for the lielais."),
    ),
    Word.GAME_POINTS: Entry(
        pgettext_lazy("word", "Game points"),
        pgettext_lazy("forms of a word", "game point*"),
        _(
            "What the losers of a deal pay the winners. A lielais who wins gets 1 from each, and"
            " one who loses pays each 2."
        ),
    ),
    Word.JANI: Entry(
        pgettext_lazy("word", "Jaņi"),
        pgettext_lazy("forms of a word", "jaņi"),
        _(
            "A heavy win or loss: the lielais has 91 card points or more, or 30 or fewer. It adds"
            " 1 game point to each payment."
        ),
    ),
    Word.BEZSTIKIS: Entry(
        pgettext_lazy("word", "Bezstiķis"),
        pgettext_lazy("forms of a word", "bezstiķis"),
        _("The losers took no trick at all. It adds 2 game points to each payment."),
    ),
    Word.PULE: Entry(
        pgettext_lazy("word", "Pule"),
        pgettext_lazy("forms of a word", "pule, pules"),
        _(
            "A prize that is written down when all pass. The next lielais who picks up and"
            " wins gets 1 game point more from each. Whoever loses meanwhile gets a pule of"
            " their own: their next win as lielais removes it, but if another player takes"
            " it first, they pay that player 3."
        ),
    ),
    Word.ZOLE: Entry(
        pgettext_lazy("word", "Zole"),
        pgettext_lazy("forms of a word", "zole"),
        _(
            "Playing alone for 61 card points without picking up. It wins at least 5 game points"
            " from each, or loses at least 6 to each. The whole game is named after it."
        ),
    ),
    Word.MAZA_ZOLE: Entry(
        pgettext_lazy("word", "Mazā zole"),
        pgettext_lazy("forms of a word", "mazā zole"),
        _(
            "Playing alone to take no trick at all. It usually wins 5 game points from each, or"
            " loses 6 to each."
        ),
    ),
    Word.GALDS: Entry(
        pgettext_lazy("word", "Galds"),
        pgettext_lazy("forms of a word", "galds"),
        _(
            "What some tables play when all pass: each plays alone, and whoever takes most tricks"
            " pays the others 2 game points each. In Latvian the talon has the same name."
        ),
    ),
    Word.FOREHAND: Entry(
        pgettext_lazy("word", "Forehand"),
        pgettext_lazy("forms of a word", "forehand"),
        _(
            "The player who chooses first and plays the first card. It is the next player's turn"
            " to be so in the next deal."
        ),
    ),
    Word.DEALER: Entry(
        pgettext_lazy("word", "Dealer"),
        pgettext_lazy("forms of a word", "dealer*"),
        _(
            "At a table of four, the one who gets no cards in this deal, and pays or is paid as"
            " the mazie are."
        ),
    ),
    Word.RONDO: Entry(
        pgettext_lazy("word", "Rondo"),
        pgettext_lazy("forms of a word", "rondo"),
        _(
            "A game for four. When all pass, each plays alone, the dealer with the talon's cards,"
            " and whoever takes most card points loses."
        ),
    ),
}


def words_in(text: str) -> list[Word]:
    """In the active language. static/games/table/scripts/words.js finds them the same way."""
    # The last word first, so that "mazā zole" is not taken for one of the mazie and a zole.
    forms = "|".join(f"(?P<{word}>{GLOSSARY[word].pattern})" for word in reversed(Word))
    found = re.finditer(f"(?<!{LETTER})(?:{forms})(?!{LETTER})", text.lower())
    return [Word(str(each.lastgroup)) for each in found]
