"""Why one choice is better than another, as a fact that is checked against the position.

The judge says which choice is better. A reason names a difference between the two that a player
can see, and every figure in it comes from the seat's view or from the judgement.
"""

from collections.abc import Iterator

from games.bots.basic.rondo import LAST_HAND, rondo_of
from games.bots.bits import (
    ACES,
    BIT,
    FAT,
    PLAIN,
    PLAIN_SUITS,
    TRUMPS,
    beaters,
    count,
    mask_of,
    points,
    split,
    suit,
)
from games.bots.judgement import Appraisal, Choice, Judgement
from games.bots.reasons.cards import CardComparison
from games.bots.reasons.motives import (
    BARE_FIGURES,
    CHEAP_CARD,
    CLEARLY_MORE_DEALS,
    CLEARLY_MORE_TRICKS,
    LIKELY,
    Motive,
    Reason,
    because,
    percent,
)
from games.engine import Bid, Contract, Phase, SeatView
from games.engine.rules import BIDDERS

__all__ = ["BARE_FIGURES", "Motive", "Reason", "bare_figures", "explain", "percent"]


def explain(view: SeatView, judgement: Judgement, better: Choice, worse: Choice) -> Reason | None:
    """The most telling true reason, or None if none fits or `better` is not the better."""
    good, bad = judgement.of(better), judgement.of(worse)
    if good.worth <= bad.worth:
        return None
    if view.phase is Phase.BIDDING:
        return next(_for_bid(view, good, bad), None)
    if view.contract is Contract.RONDO:
        return next(_for_rondo(view, good, bad), None)
    if view.phase is Phase.BURYING:
        found = _for_burial(view, mask_of(better.split()), mask_of(worse.split()))
    else:
        found = CardComparison(view, good, bad).reasons()
    return next(found, None) or next(bare_figures(good, bad), None)


def _for_bid(view: SeatView, good: Appraisal, bad: Appraisal) -> Iterator[Reason]:
    hand = mask_of(view.hand)
    held = {"trumps": count(hand & TRUMPS), "aces": count(hand & PLAIN & ACES)}
    chance, other = percent(good.wins), percent(bad.wins)
    if good.choice == Bid.ZOLE and good.wins > 1 / 2:
        pays = Motive.TOO_STRONG_TO_PASS if bad.choice == Bid.PASS else Motive.ZOLE_PAYS
        yield because(Motive.OVERCALL if Bid.MAZA_ZOLE in view.bids else pays, chance=chance)
    if good.choice == Bid.MAZA_ZOLE and good.wins > 1 / 2:
        yield because(Motive.MAZA_ZOLE_PAYS, chance=chance)
    if bad.choice == Bid.ZOLE and bad.wins < LIKELY:
        yield because(Motive.ZOLE_TOO_RISKY, chance=other)
    if bad.choice == Bid.MAZA_ZOLE and bad.wins < LIKELY:
        yield because(Motive.MAZA_ZOLE_TOO_RISKY, chance=other)
    is_last = len(view.bids) == BIDDERS - 1
    # A pass by the last to bid is a galds, and so what it wins is the galds.
    if view.rules.has_galds and is_last:
        if (good.choice, bad.choice) == (Bid.PICK, Bid.PASS) and bad.wins < good.wins:
            yield because(Motive.AVOID_GALDS, chance=chance, other=percent(1 - bad.wins))
        if (good.choice, bad.choice) == (Bid.PASS, Bid.PICK) and good.wins > bad.wins:
            yield because(Motive.PLAY_GALDS, chance=chance, other=other)
    if (good.choice, bad.choice) == (Bid.PICK, Bid.ZOLE) and chance > other:
        yield because(Motive.TALON_HELPS, chance=chance, other=other)
    if good.choice == Bid.PICK and good.wins > 1 / 2:
        yield because(Motive.PICK_UP, chance=chance, **held)
    if (good.choice, bad.choice) == (Bid.PICK, Bid.PASS) and view.rules.has_rondo and is_last:
        yield because(Motive.AVOID_RONDO)
    if (good.choice, bad.choice) == (Bid.PASS, Bid.PICK) and bad.wins < LIKELY:
        yield because(Motive.TOO_WEAK, chance=other, **held)


def _for_burial(view: SeatView, good: int, bad: int) -> Iterator[Reason]:
    hand, ten = mask_of(view.hand), mask_of(view.hand + view.buried)

    def voids(buried: int) -> int:
        return sum(not hand & ~buried & plain for plain in PLAIN_SUITS)

    def exposed(buried: int) -> int:
        """The defenders' card points in the suits that are kept without their ace."""
        kept = [plain for plain in PLAIN_SUITS if hand & ~buried & plain]
        return sum(points(plain & ~ten) for plain in kept if not ten & plain & ACES)

    for card in split(good & ~bad & TRUMPS & FAT):
        if higher := count(beaters(card) & ~ten):
            yield because(Motive.BURY_FAT_TRUMP, higher=higher)
    if bad & TRUMPS and not good & TRUMPS:
        yield because(Motive.KEEP_TRUMPS)
    for card in split(good & ~bad & PLAIN & ACES):
        if count(suit(card) & ~ten) < 2:
            yield because(Motive.BURY_LONG_ACE)
    if voids(good) > voids(bad) and hand & ~good & TRUMPS:
        yield because(Motive.EMPTY_A_SUIT)
    if points(good) > points(bad) + CHEAP_CARD:
        yield because(Motive.BANK_POINTS, points=points(good), other=points(bad))
    for card in split(bad & ~good & PLAIN & ACES):
        if count(suit(card) & ~ten) >= 2:
            yield because(Motive.KEEP_ACE, unseen=count(suit(card) & ~ten))
    if exposed(good) + CHEAP_CARD <= exposed(bad):
        yield because(Motive.KEEP_CHEAP_LOSERS, points=exposed(good), other=exposed(bad))


def _for_rondo(view: SeatView, good: Appraisal, bad: Appraisal) -> Iterator[Reason]:
    at, card, rival = rondo_of(view), BIT[good.choice], BIT[bad.choice]
    tops, rival_tops = (not at.lead or bool(each & beaters(at.top)) for each in (card, rival))
    is_higher = suit(card) == suit(rival) and card > rival
    if not (tops or rival_tops) and points(card) > points(rival) + CHEAP_CARD:
        yield because(Motive.UNLOAD_POINTS, points=points(card))
    if is_higher and not tops:
        yield because(Motive.SHED_HIGH)
    if tops and rival_tops and at.followed == LAST_HAND:
        if points(card) + CHEAP_CARD < points(rival):
            yield because(Motive.TAKE_CHEAPLY, points=points(card), other=points(rival))
        if is_higher:
            yield because(Motive.TAKE_HIGH)
    if good.takes_trick <= bad.takes_trick - CLEARLY_MORE_TRICKS:
        shares = {"chance": percent(good.takes_trick), "other": percent(bad.takes_trick)}
        yield because(Motive.STAY_UNDER, **shares)
    if good.wins - bad.wins >= CLEARLY_MORE_DEALS and percent(good.wins) != percent(bad.wins):
        yield because(Motive.LOSES_LESS, chance=percent(1 - good.wins), other=percent(1 - bad.wins))


def bare_figures(good: Appraisal, bad: Appraisal) -> Iterator[Reason]:
    for motive, share, other, sign in (
        (Motive.WINS_MORE, good.wins, bad.wins, 1),
        (Motive.JANI_MORE, good.wins_heavily, bad.wins_heavily, 1),
        (Motive.JANI_LESS, good.loses_heavily, bad.loses_heavily, -1),
    ):
        if sign * (share - other) >= CLEARLY_MORE_DEALS and percent(share) != percent(other):
            yield because(motive, chance=percent(share), other=percent(other))
