"""The lessons after the first whole deal: defending, the prizes and the other games."""

from django.utils.translation import gettext_lazy as _

from games.engine import Rules
from games.engine.cards import TOTAL_POINTS
from games.engine.pules import Pules
from games.engine.scoring import JANI_WIN_POINTS
from games.glossary import Word
from training.course import answers
from training.course.script import Ask, Lesson, Position, Reply, Tell, replies

_HALF = TOTAL_POINTS // 2
_WEAK = "AD TD 8D 7D KC 9C TS KH | QC QH JC JH KD TC AS KS | QS QD JS JD 9D AC 9S AH | TH 9H"

DEFENDING = Lesson(
    "defending",
    _("Two against one"),
    "JS",
    (
        Position(_WEAK, forehand=2, made="pass", goal=_HALF),
        Ask(
            _("Only four trumps, and no queen or jack. What do you choose?"),
            ("pass",),
            (answers.TOO_WEAK_TO_PLAY,),
        ),
        Reply("pick"),
        Reply("TC TH"),
        Tell(
            _(
                "%(left)s is the lielais, so you and %(right)s are the mazie. Together you need 60"
                " card points."
            )
        ),
        Position(
            _WEAK,
            forehand=2,
            made="pass pass pick TC TH AH KH 9H 9S TS AS KD JD 7D AC KC KS 9D TD JC JH QS",
            goal=_HALF,
        ),
        Ask(
            _("Later in the deal, your partner's [QS] is taking this trick. What do you add?"),
            ("AD",),
            (answers.STINGY,),
        ),
        Tell(_("Yes! Give your partner's tricks your aces and tens.")),
        Position(
            "QH QD TD 7D AH TH KH 9H | QC JC JS JH KD AC TC 9S | QS JD AD 8D KC AS TS KS | 9D 9C",
            forehand=2,
            made="pass pass pick TC 9S KC QD 9C AH KD AD KS 9H 9D JH QS QH TS TH JS QC 8D",
            goal=_HALF,
        ),
        Ask(
            _("In another deal the lielais plays [QC], which nobody can beat. What do you give?"),
            ("7D",),
            (answers.FEEDS_THE_LIELAIS,),
        ),
        Tell(
            _("Right, nothing for the lielais! A lielais who loses pays each of you 2 game points.")
        ),
    ),
)

PRIZES = Lesson(
    "prizes",
    _("Bigger prizes"),
    "TD",
    (
        Position(
            "QC QH JD KD 9D 7D KC TH | QS JC JS AD TD 9C AS TS | 8D AC TC KS 9S AH KH 9H | QD JH",
            forehand=2,
            made="pass pick KC TH TC KD 9C JD JS 8D TS 9S 9D JH JC AH QS KS QD AD AC QH",
            goal=JANI_WIN_POINTS,
        ),
        Tell(
            _(
                "With 91 card points you leave the mazie in *jaņi*. Then each pays 1 game point"
                " more."
            ),
            (Word.JANI,),
        ),
        Ask(
            _(
                "You need both tricks, and the mazie have one trump left, [TD]. What do you play"
                " first?"
            ),
            ("QC",),
            (answers.CAN_BE_BEATEN,),
        ),
        *replies("TD 9H"),
        Ask(_("Their last trump is gone. Now even your smallest wins."), ("7D",)),
        *replies("AS KH"),
        Tell(
            _(
                "%(points)s, so it is jaņi! A lielais with 30 or fewer is in jaņi too, and pays"
                " more."
            )
        ),
        Tell(
            _(
                "If the losers take no trick at all, that is *bezstiķis*. It costs 1 more than"
                " jaņi."
            ),
            (Word.BEZSTIKIS,),
        ),
        Position(
            "JD 9D TC KC TS KS AH KH | QS JC QD 7D AC 9C 9S TH | QC JS JH KD 8D AS 9H TD | QH AD",
            forehand=1,
            made="pass pass",
        ),
        Ask(
            _("A new deal, and the other two have passed. What do you choose?"),
            ("pass",),
            (answers.TOO_WEAK_TO_PLAY,),
        ),
        Tell(
            _(
                "All passed, so a *pule* is written down. It is a prize for the next lielais who"
                " wins."
            ),
            (Word.PULE,),
        ),
        Position(
            "QC JC JD KD 8D AC KC KH | QD AD TD 7D 9C AS TS AH | QS QH JS JH TC KS 9S 9H | 9D TH",
            forehand=2,
            made="pass pick KC KH 9S KD TS AC 9C TC 9D AD JH QS 8D TD QH JC 7D JS QC QD TH AH 9H"
            " AS KS",
            pules=Pules(common=1),
        ),
        Ask(
            _(
                "In the next deal you are the lielais. Win it with this last trick, and the"
                " pule is yours!"
            ),
            ("JD",),
        ),
        Tell(
            _(
                "The pule brings 1 more from each. Had you lost, you would owe 3 for a pule of"
                " your own, unless you won it back."
            )
        ),
    ),
)

_STRONG = "QC QS QH JC JS AD AC AS | QD JD KD 8D TC 9S AH KH | JH TD 9D KC 9C TS KS TH | 7D 9H"

ZOLE = Lesson(
    "zole",
    _("The boldest game"),
    "QS",
    (
        Position(_STRONG),
        Tell(
            _(
                "With very strong cards play *zole*, which pays far more. You need 61 alone,"
                " and the talon goes to the mazie."
            ),
            (Word.ZOLE,),
        ),
        Ask(
            _(
                "Three queens, two jacks and three aces! Choose the game that pays most, and"
                " confirm it."
            ),
            ("zole",),
            (answers.TOO_GOOD_TO_PICK_UP, answers.TOO_GOOD_TO_PASS),
        ),
        Position(
            _STRONG,
            made="zole AC TC 9C AS 9S KS JS QD TD KH TH AD JC KD 9D QH 8D JH QS JD KC",
        ),
        Ask(_("Seven tricks later, all is going well. Take the last one!"), ("QC",)),
        *replies("AH TS"),
        Tell(
            _(
                "A zole wins 5 game points from each, and jaņi add 1. But a lost one costs at"
                " least 6 to each."
            )
        ),
        Position(
            "QS QH JC JH TD 9D AS TH | QC JS KD 7D TC KS 9H AH | QD 8D JD KC 9C 9S TS KH | AD AC"
        ),
        Ask(
            _("These cards are good, but not unbeatable. What do you choose now?"),
            ("pick",),
            (answers.TOO_WEAK_FOR_ZOLE, answers.TOO_GOOD_TO_PASS),
        ),
        Tell(_("Wise! Keep zole for cards that can hardly lose.")),
    ),
)

_LOW = "JD 8D 7D KC 9C KS 9S 9H | QC QS QD AD 9D AH TH KH | QH JH TD KD AC TC AS TS | JC JS"

MAZA_ZOLE = Lesson(
    "maza_zole",
    _("Winning with low cards"),
    "7D",
    (
        Position(_LOW, forehand=1, made="pass pass"),
        Tell(
            _(
                "In *mazā zole* you play alone and must take no trick at all. Card points do not"
                " count."
            ),
            (Word.MAZA_ZOLE,),
        ),
        Ask(
            _("Your cards are very low. What do you choose?"),
            ("maza_zole",),
            (answers.TOO_WEAK_TO_PLAY, answers.TOO_LOW_TO_PASS),
        ),
        Position(
            _LOW,
            forehand=1,
            made="pass pass maza_zole AH QH 9H TS 9S QD KH AS 9C TH JH KS AC KC QC AD KD",
        ),
        Ask(_("Three tricks are left. Do not take this one!"), ("8D", "7D"), (answers.TAKES_IT,)),
        *replies("QS TD"),
        Ask(
            _("Neither of your cards beats [QS]. Which is better to get rid of?"),
            ("JD",),
            (answers.KEEPS_A_DANGER,),
        ),
        *replies("9D TC"),
        Ask(_("Just so! Now your last card slips under [9D]."), ("8D", "7D")),
        Tell(
            _(
                "No trick, so each pays you 5 game points. A single trick would have cost you 6 to"
                " each."
            )
        ),
    ),
)

GALDS = Lesson(
    "galds",
    _("When nobody dares"),
    "9S",
    (
        Position(
            "QC 7D AC KC AS KS AH KH | QS JC TD 9D TC TS TH 9H | QH JH JD AD KD 8D 9C 9S | QD JS",
            forehand=1,
            made="pass pass pass 9H 9C AH 7D TD KD TH AD KH QH QC QS KC TC JH JD AC JC TS 9S",
            rules=Rules.GM,
        ),
        Tell(
            _(
                "When all pass, some play *galds* in place of a pule. Each plays alone, and most"
                " tricks lose."
            ),
            (Word.GALDS,),
        ),
        Ask(
            _("Each of you has two tricks so far. Do not take a third!"),
            ("KS",),
            (answers.TAKES_IT,),
        ),
        *replies("9D 8D"),
        Ask(
            _("Yes, the ten beats the king. Now your ace is safe, as a trump came first."), ("AS",)
        ),
        Tell(
            _(
                "%(left)s took most tricks, and pays each of you 2 game points. Now you know the"
                " whole game!"
            )
        ),
    ),
)

LESSONS = (DEFENDING, PRIZES, ZOLE, MAZA_ZOLE, GALDS)
