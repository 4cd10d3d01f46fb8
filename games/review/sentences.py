"""The one sentence of why, for each of `games.bots.reasons`' motives."""

import re

from django.utils.translation import gettext_lazy as _

from games import wording
from games.bots.judgement import Choice
from games.bots.lessons import CONCESSION
from games.bots.reasons import Motive, Reason
from games.engine import Bid


def sentence(reason: Reason) -> str:
    hopeless = reason.figures.get("chance") == 0 and _HOPELESS.get(reason.motive)
    # A sample in which it always worked proves no certainty.
    return re.sub(
        r"\b100(?=\s?%)", "99", str(hopeless or _SENTENCES[reason.motive]) % reason.figures
    )


def choice_name(choice: Choice) -> str:
    if choice == CONCESSION:
        return str(_("Throw in cards"))
    if choice in wording.BIDS:
        return str(wording.BIDS[Bid(choice)])
    return " + ".join(map(wording.card_name, choice.split()))


# Nobody says "about 0% of the time".
_HOPELESS = {
    Motive.TOO_WEAK: _(
        "This hand (trumps: %(trumps)s, plain aces: %(aces)s) hardly ever wins a lielais."
    ),
    Motive.ZOLE_TOO_RISKY: _("This hand hardly ever wins a zole, and a lost zole is dear."),
    Motive.MAZA_ZOLE_TOO_RISKY: _(
        "This hand hardly ever escapes every trick, and a lost mazā zole is dear."
    ),
}

_SENTENCES = {
    Motive.PICK_UP: _(
        "This hand (trumps: %(trumps)s, plain aces: %(aces)s) wins a lielais about %(chance)s%% of"
        " the time, which makes the talon worth taking."
    ),
    Motive.TOO_WEAK: _(
        "This hand (trumps: %(trumps)s, plain aces: %(aces)s) wins a lielais only about"
        " %(chance)s%% of the time, and a loss costs more than a win brings."
    ),
    Motive.ZOLE_PAYS: _(
        "Even without the talon this hand wins about %(chance)s%% of the time, and a zole pays far"
        " more than a lielais."
    ),
    Motive.ZOLE_TOO_RISKY: _(
        "Without the talon this hand wins only about %(chance)s%% of the time, and a lost zole is"
        " dear."
    ),
    Motive.MAZA_ZOLE_PAYS: _(
        "This hand escapes every trick about %(chance)s%% of the time, which is enough for a mazā"
        " zole."
    ),
    Motive.MAZA_ZOLE_TOO_RISKY: _(
        "This hand escapes every trick only about %(chance)s%% of the time, and a lost mazā zole is"
        " dear."
    ),
    Motive.TOO_STRONG_TO_PASS: _(
        "This hand is too strong to pass: even without the talon it wins about %(chance)s%% of the"
        " time."
    ),
    Motive.TALON_HELPS: _(
        "With the talon this hand wins about %(chance)s%% of the time, and without it only"
        " %(other)s%%."
    ),
    Motive.AVOID_GALDS: _(
        "Your pass would mean galds, which this hand fails to win about %(other)s%% of the time."
        " As a lielais it wins about %(chance)s%%."
    ),
    Motive.PLAY_GALDS: _(
        "Your pass means galds, which this hand wins about %(chance)s%% of the time. As a lielais"
        " it wins only about %(other)s%%."
    ),
    Motive.BURY_FAT_TRUMP: _(
        "Once buried, the fat trump's points are safe from the defenders' stronger trumps (they"
        " hold %(higher)s)."
    ),
    Motive.BURY_LONG_ACE: _(
        "At least one defender has no card of that ace's suit and could trump it, so its 11 points"
        " are safer buried."
    ),
    Motive.KEEP_TRUMPS: _("Keep your trumps for taking tricks, and bury plain cards."),
    Motive.EMPTY_A_SUIT: _(
        "This leaves you without one more plain suit, so you can trump the defenders' points in it."
    ),
    Motive.BANK_POINTS: _(
        "Buried card points are yours for sure: this puts away %(points)s instead of %(other)s."
    ),
    Motive.KEEP_ACE: _(
        "Keep the ace: the defenders hold cards of its suit (%(unseen)s of them), so it can take a"
        " trick."
    ),
    Motive.KEEP_CHEAP_LOSERS: _(
        "Keep the suits that are cheap to lose: the defenders' card points in your weak suits come"
        " to %(points)s instead of %(other)s."
    ),
    Motive.CLINCH: _(
        "This makes sure of the trick and of the deal: your side's card points reach %(total)s, and"
        " %(line)s are enough."
    ),
    Motive.REACH_JANI: _(
        "This makes sure of the trick and of jaņi: your side's card points reach %(total)s, and"
        " %(line)s are enough."
    ),
    Motive.ESCAPE_JANI: _(
        "This makes sure of the trick and gets you out of jaņi: your side's card points reach"
        " %(total)s, and %(line)s are enough."
    ),
    Motive.SMEAR: _("The trick is sure to be your partner's, so add points to it (+%(points)s)."),
    Motive.SMEAR_AHEAD: _(
        "Your partner takes this trick about %(chance)s%% of the time, so add points to it."
    ),
    Motive.FAT_TRUMP_HOME: _(
        "Play the fat trump while it can win: its points (%(points)s) come home before a stronger"
        " trump catches it."
    ),
    Motive.WIN_CHEAPLY: _(
        "This card is enough to take the trick, and the stronger one stays for another."
    ),
    Motive.DECLARER_IN_THE_MIDDLE: _(
        "The trick is your side's either way, but now the declarer must play second in the next"
        " one, between the two of you."
    ),
    Motive.FIGHT_FOR_TRICK: _(
        "This trick is worth fighting for: your side takes it about %(chance)s%% of the time"
        " instead of %(other)s%%."
    ),
    Motive.THROW_A_LOSER: _(
        "Throw away a weak plain card instead of spending a trump on this trick (card points in it"
        " so far: %(points)s)."
    ),
    Motive.PARTNERS_TRICK: _(
        "The trick is sure to be your partner's, so spend no strong trump on it."
    ),
    Motive.SPARE_TRUMP: _(
        "Keep the trump for a richer trick than this one (card points in it so far: %(points)s)."
    ),
    Motive.SPARE_STRONGER_TRUMP: _(
        "Play low, and keep the stronger trump for a richer trick than this one (card points in it"
        " so far: %(points)s)."
    ),
    Motive.LOWER_TRUMP_WILL_DO: _(
        "Even with this trump your side takes the trick about %(chance)s%% of the time, and the"
        " stronger one stays for later."
    ),
    Motive.FAT_TRUMP_AT_RISK: _(
        "Keep the fat trump out of this trick: the other side catches it about %(other)s%% of the"
        " time."
    ),
    Motive.OVERTAKE: _(
        "Overtake your partner: the trick is your side's either way, and now the lead is yours."
    ),
    Motive.ADD_MORE_POINTS: _(
        "Your side is likely to take this trick, and this card adds more card points to it:"
        " %(points)s instead of %(other)s."
    ),
    Motive.TRUMP_NOT_NEEDED: _(
        "Your partner takes this trick about %(chance)s%% of the time, so keep your trump."
    ),
    Motive.EMPTY_THE_LONGER_SUIT: _(
        "Empty the suit that the others have more of (%(unseen)s unseen cards against %(other)s),"
        " so that you can trump it when it is led."
    ),
    Motive.KEEP_THE_LIVE_CARD: _(
        "Keep the other card: it is the highest of a suit that can still be led (unseen cards:"
        " %(unseen)s)."
    ),
    Motive.GIVE_LITTLE: _(
        "The other side will most likely take this trick, so keep your fat card out of it."
    ),
    Motive.MAKE_A_VOID: _(
        "This is your last card of its suit, so you can trump that suit when it is led."
    ),
    Motive.DRAW_TRUMPS: _(
        "Nobody can beat this trump, so you keep the lead while you draw the others (trumps still"
        " unseen: %(unseen)s)."
    ),
    Motive.DRIVE_OUT_TRUMPS: _(
        "Trumps first: drive out the stronger ones (still unseen: %(higher)s) before you play your"
        " plain cards."
    ),
    Motive.CASH_WINNER: _(
        "No unseen card of its suit is higher, and your side takes the trick about %(chance)s%% of"
        " the time."
    ),
    Motive.PARTNER_TRUMPS: _(
        "Your partner has no card of this suit, and so may trump it or add points."
    ),
    Motive.FORCE_DECLARER: _(
        "The declarer has no card of this suit, and must spend a trump or give up the trick."
    ),
    Motive.LEAD_POINTS: _(
        "Lead points: your side takes this trick about %(chance)s%% of the time."
    ),
    Motive.LOSE_IT_NOW: _(
        "This card will hardly take a trick, so give it up now and keep your trumps for the tricks"
        " that follow."
    ),
    Motive.KEEP_TOP_TRUMP: _(
        "Lead a cheap card and keep your top trump, which is sure of a trick later too."
    ),
    Motive.LEAD_HIGH: _(
        "Lead high, so that the trick cannot be won cheaply: the unseen trumps that beat it number"
        " %(higher)s instead of %(other)s."
    ),
    Motive.LEAD_LOW: _(
        "Even the stronger trump can be beaten, so lead the weaker and keep that one for later."
    ),
    Motive.KEEP_THE_SAFE_CARD: _(
        "Be rid of this card now, while someone else takes the trick about %(chance)s%% of the"
        " time, and keep the safer one."
    ),
    Motive.SHED_HIGH: _(
        "Even this card cannot take the trick, so be rid of it now and keep the lower one."
    ),
    Motive.TAKE_HIGH: _(
        "Either card takes the trick, so spend the higher one and keep the lower for getting away."
    ),
    Motive.STAY_UNDER: _(
        "With this card you are left with the trick about %(chance)s%% of the time instead of"
        " %(other)s%%."
    ),
    Motive.TRAP_DECLARER: _(
        "After this card the declarer has to take the trick about %(chance)s%% of the time."
    ),
    Motive.OVERCALL: _(
        "This hand wins a zole about %(chance)s%% of the time, which is better than defending"
        " against the mazā zole."
    ),
    Motive.AVOID_RONDO: _(
        "A pass leads to a rondo, and with this hand that costs more on average than a lielais."
    ),
    Motive.UNLOAD_POINTS: _(
        "This card cannot take the trick, so its card points (%(points)s) go to someone else."
    ),
    Motive.TAKE_CHEAPLY: _(
        "Either card takes the trick, and this one adds fewer card points to it: %(points)s"
        " instead of %(other)s."
    ),
    Motive.LOSES_LESS: _(
        "This way you end with the most card points about %(chance)s%% of the time instead of"
        " %(other)s%%."
    ),
    Motive.WINS_MORE: _(
        "This way you win the deal about %(chance)s%% of the time instead of %(other)s%%."
    ),
    Motive.JANI_MORE: _(
        "This way you win with jaņi or better about %(chance)s%% of the time instead of"
        " %(other)s%%."
    ),
    Motive.JANI_LESS: _(
        "This way you lose with jaņi or worse about %(chance)s%% of the time instead of"
        " %(other)s%%."
    ),
}
