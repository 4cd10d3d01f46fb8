"""The first five lessons, which end with a whole deal."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.glossary import Word
from games.wording import RANKS
from training.course import answers
from training.course.script import Ask, Lesson, Position, Row, Tell, replies

_SUITS = (
    pgettext_lazy("a suit", "clubs"),
    pgettext_lazy("a suit", "spades"),
    pgettext_lazy("a suit", "hearts"),
    pgettext_lazy("a suit", "diamonds"),
)

TRICKS = Lesson(
    "tricks",
    _("Which card wins"),
    "AH",
    (
        Tell(
            _("Three play, one against two. The goal is to win the valuable cards."),
            figure=(Row("AH TC KS"),),
        ),
        Position(
            "JS JD AD TD 9D AC AS AH | QC QH QD JC KD 8D TC KH | QS KC 9C TS KS 9S TH 9H | JH 7D",
            made="pick AC AS 9D KD QS 9S AD JC 8D 9C TD JS QD TH TC KC 7D JH QH TS QC KS JD KH 9H",
        ),
        Ask(_("Each plays one card, and the strongest takes all three. Tap your card!"), ("AH",)),
        Tell(_("All three are yours! That is called a *trick*."), (Word.TRICK,)),
        Tell(
            _("The ace is the strongest. Mind this: the ten beats the king!"),
            figure=(Row("AC TC KC 9C", tuple(RANKS[rank] for rank in "ATK9"), is_ranked=True),),
        ),
        Position(
            "JS JH JD AD 9D AC KC TH | QC QD JC KD 8D 9C AS 9H | QS QH TD 7D TC KS 9S KH | TS AH",
            forehand=1,
            made="pass pass pick TS AH 9H KH TH 9D KD TD 9S AD AS JH JC 7D QD QH JD KS JS QC 9C TC",
        ),
        Ask(_("Which of your cards takes this trick?"), ("AC",), (answers.TEN_BEATS_KING,)),
        Tell(_("Right! Whoever takes a trick starts the next one.")),
    ),
)

TRUMPS = Lesson(
    "trumps",
    _("Cards with a star"),
    "QC",
    (
        Tell(
            _("The sign on a card is its *suit*. There are four."),
            (Word.SUIT,),
            (Row("KC KS KH KD", _SUITS),),
        ),
        Tell(
            _(
                "A gold star in the corner marks the *trumps*. Queens are the strongest, then"
                " jacks, then diamonds."
            ),
            (Word.TRUMP,),
            (
                Row("QC QS QH QD", caption=_("queens")),
                Row("JC JS JH JD", caption=_("jacks")),
                Row("AD TD KD 9D 8D 7D", caption=_SUITS[-1]),
            ),
        ),
        Position(
            "JH JD AD TD 9D 7D 9C AH | QC QS QH QD JS 8D AS KS | JC KD AC TC KC TS 9S KH | TH 9H",
            made="pick TH 9H JD JS KD KS 9S AD 9D QD JC QC AC JH QH KH TD AS TS",
        ),
        Ask(
            _("Any trump beats a card with no gold star. Take this trick!"),
            ("7D",),
            (answers.OTHER_SUIT,),
        ),
        Tell(_("Yes! Even the smallest trump beats this ace.")),
        Tell(
            _("Among the queens, this is the order of strength. The jacks have the same."),
            figure=(Row("QC QS QH QD", _SUITS, is_ranked=True),),
        ),
        Position(
            "QS QD JC JS 7D KC AH 9H | QC AD TD 8D AC TS 9S KH | QH JH JD 9D TC AS KS TH | KD 9C",
            forehand=2,
            made="pass pick AH 9H KS KD 9S 9C AC TC KH TH 7D KC TS 9D AS JS QC AD QH",
        ),
        Ask(
            _("Which trump beats [QH]?"),
            ("QS",),
            (answers.QUEEN_BEATS_JACK, answers.WEAKER_QUEEN),
        ),
        Tell(_("Well done! Only [QC] is stronger still.")),
    ),
)

FOLLOWING = Lesson(
    "following",
    _("What you may play"),
    "TH",
    (
        Position(
            "QH QD JH 8D 7D KC AS TH | QC QS JC JS TD TC 9C KH | JD AD 9D AC KS 9S AH 9H | KD TS",
            forehand=2,
            made="pass pick KC TS AC KD 9C QH QS AD TC JD JH QD QC 9D TD 9S 8D KH 9H",
        ),
        Ask(_("You must play the suit of the first card. Here that is hearts ♥."), ("TH",)),
        Tell(_("Right! Only if you have none of that suit may you play any card.")),
        Position(
            "QC QD JS JD 7D AC 9S KH | QH JH AD TD KD TC TH 9H | JC 9D 8D KC 9C TS KS AH | QS AS",
            made="pick AS KH JD JH 8D TD JC QD QS KD 9D JS QH AH AD 9C 7D TC KC",
        ),
        Ask(
            _("Now play a club ♣. Careful: a queen or a jack counts as a trump, not as a club!"),
            ("AC",),
        ),
        Tell(_("Yes! Trumps are like a suit of their own.")),
        Position(
            "QC JS JD AD 7D KS AH KH | QH QD JH KD 9D AC TC 9C | JC TD 8D KC AS TS 9S 9H | QS TH",
            forehand=1,
            made="pass pass pick KS KH 9C KC AD JD JH JC 9S QS TC QC KD 8D TH QD 9H 9D TD",
        ),
        Ask(
            _("A trump came first, so you must play a trump. Take the trick!"),
            ("JS",),
            (answers.WEAKER_DIAMOND,),
        ),
        Tell(_("Good! The cards that you may play always light up.")),
    ),
)

COUNTING = Lesson(
    "counting",
    _("How to win"),
    "AD",
    (
        Tell(
            _(
                "The cards in your tricks are worth *card points*. Nines, eights and sevens have"
                " none."
            ),
            (Word.CARD_POINTS,),
            (Row("AS TS KS QS JS", ("11", "10", "4", "3", "2")),),
        ),
        Position(
            "QH QD AD 8D 7D AC TC KH | QC QS JC TD KD KS AH 9H | JH JD KC 9C AS TS 9S TH | JS 9D",
            forehand=2,
            made="pass pick TC KH TH 7D 9H AC TD KC QS JD QH AH JH JS QD KD 9C 9D JC AS KS 9S",
        ),
        Tell(_("There are 120 card points in all. Whoever plays alone needs 61 to win.")),
        Ask(
            _("You play alone, and have %(points)s so far. Which card brings you to 61?"),
            ("AD",),
            (answers.FALLS_SHORT,),
        ),
        Tell(_("The king's 4 and the ace's 11 make it %(points)s. That wins!")),
    ),
)

_QUEENS, _SMALL = ("QC", "QS"), ("9D", "8D")
_NOT_SURE = (answers.CAN_BE_BEATEN, answers.CAN_BE_TRUMPED)
_NOT_CHEAP = (answers.RISKS_POINTS, answers.CAN_BE_TRUMPED)

WHOLE_DEAL = Lesson(
    "whole_deal",
    _("Your first win"),
    "KH",
    (
        Position(
            "QC QS JH KD 9D 8D AC TS | QH JS JD TD 7D TC KS 9H | QD JC KC 9C AS 9S AH KH | AD TH"
        ),
        Tell(
            _(
                "Now for a whole *deal*! Of the 26 cards each gets eight, and two lie face"
                " down: the *talon*."
            ),
            (Word.DEAL, Word.TALON),
        ),
        Ask(
            _("With many trumps tap “Pick up” and play alone; with few, tap “Pass”. You have six!"),
            ("pick",),
            (answers.TOO_GOOD_TO_PASS,),
        ),
        Tell(
            _(
                "You got the talon (G), and are the *lielais*. The other two, the *mazie*, play"
                " together."
            ),
            (Word.LIELAIS, Word.MAZIE),
        ),
        Ask(
            _(
                "*Bury* two cards: put them aside, and their card points are yours. Tap both tens,"
                " then the button."
            ),
            ("TS TH",),
            (answers.BURIES_A_TRUMP, answers.BURIES_AN_ACE),
            (Word.BURY,),
        ),
        Ask(
            _("%(points)s already! Start with a queen, so the mazie must give up trumps."),
            _QUEENS,
            _NOT_SURE,
        ),
        *replies("7D JC"),
        Ask(_("Your trick! Now the other queen."), _QUEENS, _NOT_SURE),
        *replies("JD QD"),
        Ask(_("Now a small trump. Let the mazie spend a strong one on it."), _SMALL, _NOT_CHEAP),
        *replies("TD AH TC KC"),
        Ask(_("The mazie took that one, and now play clubs. Your turn!"), ("AC",)),
        Ask(_("%(points)s, nearly there! Play your other small trump."), _SMALL, _NOT_CHEAP),
        *replies("JS AS KS 9S"),
        Ask(
            _("You have no spades. Take the trick with your most valuable trump!"),
            ("AD",),
            (answers.CHEAPER_TRUMP,),
        ),
        Ask(_("%(points)s is enough to win! Play either card."), ("JH", "KD")),
        *replies("QH KH 9H 9C"),
        Ask(_("And the last one."), ("JH", "KD")),
        Tell(
            _(
                "Your card points: %(taken)s in tricks and 20 buried, %(points)s in all. You"
                " needed 61, so you win!"
            )
        ),
        Tell(
            _(
                "Each of the mazie pays you one *game point*. Those are written down, deal after"
                " deal."
            ),
            (Word.GAME_POINTS,),
        ),
    ),
)

LESSONS = (TRICKS, TRUMPS, FOLLOWING, COUNTING, WHOLE_DEAL)
