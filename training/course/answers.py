"""What can be said to a wrong choice, each with the test of whether it is true."""

from django.utils.translation import gettext_lazy as _

from games.engine import Bid, card_points
from games.engine.cards import TRUMPS, Card, beats, suit_of
from training.course.script import OWN, Answer, Attempt, Text, own_points

FEW_TRUMPS, MANY_TRUMPS = 4, 5


def _loses(attempt: Attempt, rank: str, to: str) -> bool:
    return not attempt.takes and (attempt.choice[0], attempt.best[0]) == (rank, to)


def _queens(attempt: Attempt) -> int:
    return sum(card[0] == "Q" for card in attempt.before.hand(OWN))


def _has_plain_ace_or_ten(attempt: Attempt) -> bool:
    return any(card[0] in "AT" and card not in TRUMPS for card in attempt.before.hand(OWN))


def _can_be_beaten(attempt: Attempt) -> bool:
    return attempt.choice in TRUMPS and any(beats(card, attempt.choice) for card in attempt.unseen)


def _goes_to_partner(attempt: Attempt) -> bool:
    return attempt.after.tricks[-1].winner not in (OWN, attempt.before.declarer)


def _had_richer(attempt: Attempt) -> bool:
    return any(card_points([card]) > attempt.worth for card in attempt.others)


# Taking a trick.

TEN_BEATS_KING = Answer(
    _("In this game the ten is stronger than the king. Here it takes your ace to beat [%(best)s]."),
    lambda attempt: _loses(attempt, "K", to="T"),
)
OTHER_SUIT = Answer(
    _("[%(card)s] is of another suit and has no gold star. Such a card never takes the trick."),
    lambda attempt: (
        attempt.choice not in TRUMPS and suit_of(attempt.choice) != suit_of(attempt.best)
    ),
)
QUEEN_BEATS_JACK = Answer(
    _("Every queen beats every jack, so [%(best)s] takes this trick."),
    lambda attempt: _loses(attempt, "J", to="Q"),
)
WEAKER_QUEEN = Answer(
    _("[%(best)s] is stronger than [%(card)s]. The queens go ♣ ♠ ♥ ♦, the strongest first."),
    lambda attempt: _loses(attempt, "Q", to="Q"),
)
WEAKER_DIAMOND = Answer(
    _("[%(card)s] is a trump, but weaker than [%(best)s]. A jack would beat it."),
    lambda attempt: not attempt.takes and {attempt.choice, attempt.best} <= set(TRUMPS[8:]),
)
FALLS_SHORT = Answer(
    _("The trick is yours, but that makes only %(points)s. Your own card's worth counts too!"),
    lambda attempt: attempt.takes and own_points(attempt.after) < attempt.goal,
)
CHEAPER_TRUMP = Answer(
    _("[%(card)s] takes it too, but brings fewer card points. Which trump is worth 11?"),
    lambda attempt: attempt.takes and _had_richer(attempt),
)

# Leading.

CAN_BE_BEATEN = Answer(
    _("The others still have a stronger trump than [%(card)s]. Choose one that nobody can beat."),
    _can_be_beaten,
)
CAN_BE_TRUMPED = Answer(
    _("Someone who has none of this suit could take [%(card)s] with a trump. Keep it for later."),
    lambda attempt: attempt.choice not in TRUMPS and any(card in TRUMPS for card in attempt.unseen),
)
RISKS_POINTS = Answer(
    _(
        "A stronger trump could take [%(card)s] and its card points. A nine or an eight costs"
        " nothing."
    ),
    lambda attempt: _can_be_beaten(attempt) and attempt.worth > 0,
)

# Defending.

STINGY = Answer(
    _("The trick is your partner's, but [%(card)s] adds nothing to it. Give a valuable card."),
    lambda attempt: _goes_to_partner(attempt) and not attempt.worth and _had_richer(attempt),
)
FEEDS_THE_LIELAIS = Answer(
    _(
        "The lielais takes this trick, and with it your [%(card)s]. Give a card that is worth"
        " nothing."
    ),
    lambda attempt: (
        attempt.after.tricks[-1].winner == attempt.before.declarer and attempt.worth > 0
    ),
)

# Avoiding tricks.

TAKES_IT = Answer(
    _("[%(card)s] beats [%(best)s], so the trick is yours. This time you do not want it!"),
    lambda attempt: attempt.takes,
)
KEEPS_A_DANGER = Answer(
    _(
        "Safe for now, but your stronger card may take the last trick. Get rid of it under"
        " [%(best)s]."
    ),
    lambda attempt: (
        not attempt.takes
        and any(
            beats(card, attempt.choice) and beats(attempt.best, card) for card in attempt.others
        )
    ),
)

# Burying.

BURIES_A_TRUMP = Answer(
    _("Keep your trumps: they take tricks. Bury cards with no gold star."),
    lambda attempt: any(card in TRUMPS for card in attempt.choice.split()),
)
BURIES_AN_ACE = Answer(
    _("Keep the ace: it can take a trick itself. A ten could be lost to the others' ace."),
    lambda attempt: any(card[0] == "A" for card in attempt.choice.split()),
)

# Bidding.

TOO_GOOD_TO_PASS = Answer(
    _("With so many trumps you will most likely win alone. It would be a pity to pass!"),
    lambda attempt: attempt.choice == Bid.PASS and attempt.trumps >= MANY_TRUMPS,
)
TOO_WEAK_TO_PLAY = Answer(
    _("You have few trumps and no queen. Alone you would hardly get 61 card points."),
    lambda attempt: (
        attempt.choice in (Bid.PICK, Bid.ZOLE)
        and attempt.trumps <= FEW_TRUMPS
        and not _queens(attempt)
    ),
)
TOO_GOOD_TO_PICK_UP = Answer(
    _("You would win, but far fewer game points. These cards need no help from the talon."),
    lambda attempt: attempt.choice == Bid.PICK and _queens(attempt) >= 3,
)
TOO_WEAK_FOR_ZOLE = Answer(
    _(
        "Without [QC], and with nothing buried, that is too risky. A lost zole costs at least 6 to"
        " each."
    ),
    lambda attempt: attempt.choice == Bid.ZOLE and "QC" not in attempt.before.hand(OWN),
)
TOO_LOW_TO_PASS = Answer(
    _("Passing is safe, but wins nothing. With such low cards you can stay out of every trick."),
    lambda attempt: (
        attempt.choice == Bid.PASS and not _queens(attempt) and not _has_plain_ace_or_ten(attempt)
    ),
)

# To a card that the rules forbid.

MUST_FOLLOW = _("The first card was [%(led)s], and you have that suit. So you must play it.")
MUST_TRUMP = _("The first card, [%(led)s], is a trump. So you must play a card with a star too.")
IS_A_TRUMP = _(
    "[%(card)s] has a gold star, so it is a trump and not of this suit. Play the one that has none."
)


def why_not(card: Card, led: Card) -> Text:
    if led in TRUMPS:
        return MUST_TRUMP
    return IS_A_TRUMP if card[1] == led[1] else MUST_FOLLOW
