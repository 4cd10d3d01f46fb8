"""Why one choice is better than another, as a fact that is checked against the position.

The judge says which choice is better. A reason names a difference between the two that a player
can see, and every figure in it comes from the seat's view or from the judgement.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto

from games.bots.basic.rondo import LAST_HAND, rondo_of
from games.bots.bits import (
    ACES,
    ALL,
    BIT,
    FAT,
    PLAIN,
    PLAIN_SUITS,
    TRUMPS,
    above,
    beaters,
    count,
    mask_of,
    points,
    split,
    suit,
)
from games.bots.judgement import Appraisal, Choice, Judgement
from games.bots.position import holder, next_seat, position_of, pot, previous_seat, top_card
from games.engine import Bid, Contract, Phase, SeatView
from games.engine.cards import TOTAL_POINTS
from games.engine.rules import BIDDERS
from games.engine.scoring import JANI_LOSS_POINTS, JANI_WIN_POINTS, WINNING_POINTS

# Shares of the layouts.
LIKELY, UNLIKELY = 0.65, 0.25
CLEARLY_MORE_TRICKS, CLEARLY_MORE_DEALS = 0.3, 0.08
# In card points.
POOR_TRICK, CHEAP_CARD = 7, 4


class Motive(StrEnum):
    PICK_UP = auto()
    TOO_WEAK = auto()
    ZOLE_PAYS = auto()
    ZOLE_TOO_RISKY = auto()
    MAZA_ZOLE_PAYS = auto()
    MAZA_ZOLE_TOO_RISKY = auto()
    TOO_STRONG_TO_PASS = auto()
    TALON_HELPS = auto()
    AVOID_GALDS = auto()
    PLAY_GALDS = auto()

    BURY_FAT_TRUMP = auto()
    BURY_LONG_ACE = auto()
    KEEP_TRUMPS = auto()
    EMPTY_A_SUIT = auto()
    BANK_POINTS = auto()
    KEEP_ACE = auto()
    KEEP_CHEAP_LOSERS = auto()

    CLINCH = auto()
    REACH_JANI = auto()
    ESCAPE_JANI = auto()
    SMEAR = auto()
    SMEAR_AHEAD = auto()
    FAT_TRUMP_HOME = auto()
    WIN_CHEAPLY = auto()
    DECLARER_IN_THE_MIDDLE = auto()
    FIGHT_FOR_TRICK = auto()
    THROW_A_LOSER = auto()
    PARTNERS_TRICK = auto()
    SPARE_TRUMP = auto()
    GIVE_LITTLE = auto()
    MAKE_A_VOID = auto()
    SPARE_STRONGER_TRUMP = auto()
    LOWER_TRUMP_WILL_DO = auto()
    FAT_TRUMP_AT_RISK = auto()
    OVERTAKE = auto()
    ADD_MORE_POINTS = auto()
    TRUMP_NOT_NEEDED = auto()
    EMPTY_THE_LONGER_SUIT = auto()
    KEEP_THE_LIVE_CARD = auto()

    DRAW_TRUMPS = auto()
    DRIVE_OUT_TRUMPS = auto()
    CASH_WINNER = auto()
    PARTNER_TRUMPS = auto()
    FORCE_DECLARER = auto()
    LEAD_POINTS = auto()
    LOSE_IT_NOW = auto()
    KEEP_TOP_TRUMP = auto()
    LEAD_HIGH = auto()
    LEAD_LOW = auto()

    SHED_HIGH = auto()
    TAKE_HIGH = auto()
    STAY_UNDER = auto()
    TRAP_DECLARER = auto()
    KEEP_THE_SAFE_CARD = auto()

    OVERCALL = auto()
    AVOID_RONDO = auto()
    UNLOAD_POINTS = auto()
    TAKE_CHEAPLY = auto()

    # These only restate the judge's figures.
    LOSES_LESS = auto()
    WINS_MORE = auto()
    JANI_MORE = auto()
    JANI_LESS = auto()


BARE_FIGURES = (Motive.LOSES_LESS, Motive.WINS_MORE, Motive.JANI_MORE, Motive.JANI_LESS)


@dataclass(frozen=True)
class Reason:
    motive: Motive
    # Counts, card points and percentages, by the names that the sentence uses.
    figures: dict[str, int] = field(default_factory=dict)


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
        found = _Play(view, good, bad).reasons()
    return next(found, None) or next(bare_figures(good, bad), None)


def _because(motive: Motive, **figures: int) -> Reason:
    return Reason(motive, figures)


def percent(share: float) -> int:
    """To the nearest five, as no sample is more exact, and never a certainty that it is not."""
    rounded = 5 * round(share * 20)
    return rounded if round(share, 6) in (0, 1) else min(max(rounded, 5), 95)


def _for_bid(view: SeatView, good: Appraisal, bad: Appraisal) -> Iterator[Reason]:
    hand = mask_of(view.hand)
    held = {"trumps": count(hand & TRUMPS), "aces": count(hand & PLAIN & ACES)}
    chance, other = percent(good.wins), percent(bad.wins)
    if good.choice == Bid.ZOLE and good.wins > 1 / 2:
        pays = Motive.TOO_STRONG_TO_PASS if bad.choice == Bid.PASS else Motive.ZOLE_PAYS
        yield _because(Motive.OVERCALL if Bid.MAZA_ZOLE in view.bids else pays, chance=chance)
    if good.choice == Bid.MAZA_ZOLE and good.wins > 1 / 2:
        yield _because(Motive.MAZA_ZOLE_PAYS, chance=chance)
    if bad.choice == Bid.ZOLE and bad.wins < LIKELY:
        yield _because(Motive.ZOLE_TOO_RISKY, chance=other)
    if bad.choice == Bid.MAZA_ZOLE and bad.wins < LIKELY:
        yield _because(Motive.MAZA_ZOLE_TOO_RISKY, chance=other)
    is_last = len(view.bids) == BIDDERS - 1
    # A pass by the last to bid is a galds, and so what it wins is the galds.
    if view.rules.has_galds and is_last:
        if (good.choice, bad.choice) == (Bid.PICK, Bid.PASS) and bad.wins < good.wins:
            yield _because(Motive.AVOID_GALDS, chance=chance, other=percent(1 - bad.wins))
        if (good.choice, bad.choice) == (Bid.PASS, Bid.PICK) and good.wins > bad.wins:
            yield _because(Motive.PLAY_GALDS, chance=chance, other=other)
    if (good.choice, bad.choice) == (Bid.PICK, Bid.ZOLE) and chance > other:
        yield _because(Motive.TALON_HELPS, chance=chance, other=other)
    if good.choice == Bid.PICK and good.wins > 1 / 2:
        yield _because(Motive.PICK_UP, chance=chance, **held)
    if (good.choice, bad.choice) == (Bid.PICK, Bid.PASS) and view.rules.has_rondo and is_last:
        yield _because(Motive.AVOID_RONDO)
    if (good.choice, bad.choice) == (Bid.PASS, Bid.PICK) and bad.wins < LIKELY:
        yield _because(Motive.TOO_WEAK, chance=other, **held)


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
            yield _because(Motive.BURY_FAT_TRUMP, higher=higher)
    if bad & TRUMPS and not good & TRUMPS:
        yield _because(Motive.KEEP_TRUMPS)
    for card in split(good & ~bad & PLAIN & ACES):
        if count(suit(card) & ~ten) < 2:
            yield _because(Motive.BURY_LONG_ACE)
    if voids(good) > voids(bad) and hand & ~good & TRUMPS:
        yield _because(Motive.EMPTY_A_SUIT)
    if points(good) > points(bad) + CHEAP_CARD:
        yield _because(Motive.BANK_POINTS, points=points(good), other=points(bad))
    for card in split(bad & ~good & PLAIN & ACES):
        if count(suit(card) & ~ten) >= 2:
            yield _because(Motive.KEEP_ACE, unseen=count(suit(card) & ~ten))
    if exposed(good) + CHEAP_CARD <= exposed(bad):
        yield _because(Motive.KEEP_CHEAP_LOSERS, points=exposed(good), other=exposed(bad))


def _for_rondo(view: SeatView, good: Appraisal, bad: Appraisal) -> Iterator[Reason]:
    at, card, rival = rondo_of(view), BIT[good.choice], BIT[bad.choice]
    tops, rival_tops = (not at.lead or bool(each & beaters(at.top)) for each in (card, rival))
    is_higher = suit(card) == suit(rival) and card > rival
    if not (tops or rival_tops) and points(card) > points(rival) + CHEAP_CARD:
        yield _because(Motive.UNLOAD_POINTS, points=points(card))
    if is_higher and not tops:
        yield _because(Motive.SHED_HIGH)
    if tops and rival_tops and at.followed == LAST_HAND:
        if points(card) + CHEAP_CARD < points(rival):
            yield _because(Motive.TAKE_CHEAPLY, points=points(card), other=points(rival))
        if is_higher:
            yield _because(Motive.TAKE_HIGH)
    if good.takes_trick <= bad.takes_trick - CLEARLY_MORE_TRICKS:
        shares = {"chance": percent(good.takes_trick), "other": percent(bad.takes_trick)}
        yield _because(Motive.STAY_UNDER, **shares)
    if good.wins - bad.wins >= CLEARLY_MORE_DEALS and percent(good.wins) != percent(bad.wins):
        yield _because(
            Motive.LOSES_LESS, chance=percent(1 - good.wins), other=percent(1 - bad.wins)
        )


def bare_figures(good: Appraisal, bad: Appraisal) -> Iterator[Reason]:
    for motive, share, other, sign in (
        (Motive.WINS_MORE, good.wins, bad.wins, 1),
        (Motive.JANI_MORE, good.wins_heavily, bad.wins_heavily, 1),
        (Motive.JANI_LESS, good.loses_heavily, bad.loses_heavily, -1),
    ):
        if sign * (share - other) >= CLEARLY_MORE_DEALS and percent(share) != percent(other):
            yield _because(motive, chance=percent(share), other=percent(other))


class _Play:
    """Two cards compared: `card` is the better, and `rival` the worse."""

    def __init__(self, view: SeatView, good: Appraisal, bad: Appraisal) -> None:
        self.view, self.good, self.bad = view, good, bad
        self.card, self.rival = BIT[good.choice], BIT[bad.choice]
        self.at = position_of(view)
        self.me, self.hand = self.at.turn, mask_of(view.hand)
        self.declaring = self.me == self.at.declarer
        self.unseen = ALL & ~(self.at.played | self.hand | mask_of(view.buried))
        self.chance = percent(good.takes_trick)
        # The seats that play to this trick after the player.
        self.behind = [next_seat(self.me), previous_seat(self.me)][: 2 - len(view.trick.cards)]

    def reasons(self) -> Iterator[Reason]:
        if self.view.contract in (Contract.GALDS, Contract.MAZA_ZOLE):
            yield from self._ducking()
            return
        yield from self._lines()
        yield from self._following() if self.at.lead else self._leading()
        yield from self._weighing_trumps()
        yield from self._finer_points() if self.at.lead else ()

    def _is_mine(self, seat: int) -> bool:
        return (seat == self.at.declarer) == self.declaring

    def _tops(self, card: int) -> bool:
        return not self.at.lead or bool(card & beaters(top_card(self.at)))

    def _is_sure(self, card: int) -> bool:
        """Whether the trick goes to the player's side after this card, however the cards lie."""
        if not self._tops(card) and not self._is_mine(holder(self.at)):
            return False
        threats = self.unseen & beaters(card if self._tops(card) else top_card(self.at))
        opponents = [seat for seat in self.behind if not self._is_mine(seat)]
        return not any(threats & ~self.at.voids[seat] for seat in opponents)

    def _lines(self) -> Iterator[Reason]:
        """The card carries the player's side over a line that decides the score."""
        taken = sum(cards for seat, cards in enumerate(self.at.taken) if self._is_mine(seat))
        banked = points(taken | mask_of(self.view.buried))

        def assured(card: int) -> int:
            return banked + (pot(self.at) + points(card)) * self._is_sure(card)

        lines = (WINNING_POINTS, JANI_WIN_POINTS, JANI_LOSS_POINTS + 1)
        if not self.declaring:
            win, jani, escape = (TOTAL_POINTS + 1 - line for line in lines)
            lines = (win, escape, jani)
        motives = (Motive.CLINCH, Motive.REACH_JANI, Motive.ESCAPE_JANI)
        good, bad = self.good, self.bad
        gains = (
            good.wins - bad.wins,
            good.wins_heavily - bad.wins_heavily,
            bad.loses_heavily - good.loses_heavily,
        )
        for motive, line, gain in zip(motives, lines, gains, strict=True):
            is_the_point = gain >= CLEARLY_MORE_DEALS and gain >= max(gains) - CLEARLY_MORE_DEALS
            if is_the_point and assured(self.rival) < line <= assured(self.card):
                yield _because(motive, total=assured(self.card), line=line)

    def _following(self) -> Iterator[Reason]:
        card, rival, at = self.card, self.rival, self.at
        tops, rival_tops, share = self._tops(card), self._tops(rival), self.good.takes_trick
        fatter = card & FAT and not rival & FAT
        if fatter and not tops and self._is_sure(card):
            yield _because(Motive.SMEAR, points=points(card))
        if fatter and not tops and not self.declaring and share >= LIKELY:
            yield _because(Motive.SMEAR_AHEAD, chance=self.chance)
        if fatter and tops and card & TRUMPS and share >= LIKELY and self.unseen & beaters(card):
            yield _because(Motive.FAT_TRUMP_HOME, points=points(card))
        if tops and self._is_sure(card) and rival & beaters(card) & suit(card):
            yield _because(Motive.WIN_CHEAPLY)
        if not (self.declaring or self.behind) and tops != rival_tops and count(self.hand) > 1:
            leader = self.me if tops else holder(at)
            if self._is_sure(card) and self._is_sure(rival) and next_seat(leader) == at.declarer:
                yield _because(Motive.DECLARER_IN_THE_MIDDLE)
        over_partner = tops and not rival_tops and self._is_mine(holder(at))
        if over_partner and self._is_sure(card) and self._is_sure(rival) and count(self.hand) > 1:
            yield _because(Motive.OVERTAKE)
        if tops and share >= self.bad.takes_trick + CLEARLY_MORE_TRICKS:
            other = percent(self.bad.takes_trick)
            yield _because(Motive.FIGHT_FOR_TRICK, chance=self.chance, other=other)
        discards = card & PLAIN & ~suit(at.lead)
        loser = discards and self.unseen & suit(card) & above(card) and points(card) <= CHEAP_CARD
        if self.declaring and loser and rival & TRUMPS:
            yield _because(Motive.THROW_A_LOSER, points=pot(at))
        if not tops and rival_tops and rival & TRUMPS & ~FAT and self._is_sure(card):
            yield _because(Motive.PARTNERS_TRICK)
        lean = points(card) <= CHEAP_CARD
        if not tops and rival_tops and rival & TRUMPS & ~FAT and lean and pot(at) <= POOR_TRICK:
            motive = Motive.SPARE_STRONGER_TRUMP if card & TRUMPS else Motive.SPARE_TRUMP
            yield _because(motive, points=pot(at))
        if max(share, self.bad.takes_trick) <= UNLIKELY and lean and rival & FAT:
            yield _because(Motive.GIVE_LITTLE)
        empties = discards and self.hand & suit(card) == card and self.unseen & suit(card)
        if empties and self.hand & TRUMPS and self.hand & suit(rival) != rival:
            yield _because(Motive.MAKE_A_VOID)

    def _leading(self) -> Iterator[Reason]:
        card, rival, at, share = self.card, self.rival, self.at, self.good.takes_trick
        others = self.unseen & suit(card)
        higher, trumps_out = others & above(card), count(self.unseen & TRUMPS)
        rival_is_top = rival & TRUMPS and not self.unseen & beaters(rival)
        if card & TRUMPS and trumps_out and not higher and not rival_is_top:
            yield _because(Motive.DRAW_TRUMPS, unseen=trumps_out)
        if card & PLAIN and not self.declaring and trumps_out and suit(card) != suit(rival):
            partner = next(seat for seat in self.behind if seat != at.declarer)
            lacks = [not others & ~voids for voids in at.voids]
            if lacks[partner] and not at.voids[partner] & TRUMPS and share >= LIKELY:
                yield _because(Motive.PARTNER_TRUMPS)
            if lacks[at.declarer] and not at.voids[at.declarer] & TRUMPS:
                yield _because(Motive.FORCE_DECLARER)
        is_as_high = suit(card) == suit(rival) and not others & above(rival)
        if card & PLAIN and not higher and share >= LIKELY and not is_as_high:
            yield _because(Motive.CASH_WINNER, chance=self.chance)
        if card & FAT and not rival & FAT and not self.declaring and share >= LIKELY:
            yield _because(Motive.LEAD_POINTS, chance=self.chance)
        if points(card) > CHEAP_CARD:
            return
        if self.declaring and card & PLAIN and higher and rival & TRUMPS and share <= UNLIKELY:
            yield _because(Motive.LOSE_IT_NOW)
        if rival_is_top and trumps_out and self.unseen & beaters(card):
            yield _because(Motive.KEEP_TOP_TRUMP)
        if self.declaring and card & TRUMPS and higher and not rival & TRUMPS:
            yield _because(Motive.DRIVE_OUT_TRUMPS, higher=count(higher))
        over_rival = count(self.unseen & beaters(rival))
        if card & TRUMPS and rival & TRUMPS and 0 < count(higher) < over_rival:
            yield _because(Motive.LEAD_HIGH, higher=count(higher), other=over_rival)
        if share <= UNLIKELY and rival & FAT and self.bad.takes_trick <= UNLIKELY:
            yield _because(Motive.GIVE_LITTLE)

    def _weighing_trumps(self) -> Iterator[Reason]:
        """Matters of odds, for when nothing surer tells the two cards apart."""
        card, rival, share = self.card, self.rival, self.good.takes_trick
        if not (rival & TRUMPS and self._tops(rival)):
            return
        caught = 1 - self.bad.takes_trick
        if rival & FAT and caught > UNLIKELY and not (card & FAT and share <= self.bad.takes_trick):
            yield _because(Motive.FAT_TRUMP_AT_RISK, other=percent(caught))
        if card & TRUMPS and self._tops(card) and rival & beaters(card) and share >= LIKELY:
            yield _because(Motive.LOWER_TRUMP_WILL_DO, chance=self.chance)
        is_lower = card & TRUMPS and rival & beaters(card) and points(card) <= CHEAP_CARD
        if is_lower and not self.at.lead and self.unseen & beaters(rival):
            yield _because(Motive.LEAD_LOW)

    def _finer_points(self) -> Iterator[Reason]:
        """Between two cards after which the trick goes the same way."""
        card, rival, share = self.card, self.rival, self.good.takes_trick
        if self._tops(card) or abs(share - self.bad.takes_trick) >= CLEARLY_MORE_TRICKS:
            return
        if share >= LIKELY and rival & TRUMPS and card & PLAIN:
            yield _because(Motive.TRUMP_NOT_NEEDED, chance=self.chance)
        if share >= LIKELY and points(card) > points(rival):
            yield _because(Motive.ADD_MORE_POINTS, points=points(card), other=points(rival))
        if card & PLAIN and rival & PLAIN and suit(card) != suit(rival):
            own, other = (count(self.unseen & suit(each)) for each in (card, rival))
            if self.hand & suit(card) == card and self.hand & TRUMPS and own > other:
                yield _because(Motive.EMPTY_THE_LONGER_SUIT, unseen=own, other=other)
            if other > own and not self.unseen & suit(rival) & above(rival):
                yield _because(Motive.KEEP_THE_LIVE_CARD, unseen=other)

    def _ducking(self) -> Iterator[Reason]:
        card, rival, share, other = (
            self.card,
            self.rival,
            self.good.takes_trick,
            self.bad.takes_trick,
        )
        if self.view.contract is Contract.MAZA_ZOLE and not self.declaring:
            if share <= other - CLEARLY_MORE_TRICKS:
                yield _because(Motive.TRAP_DECLARER, chance=percent(1 - share))
            return
        is_higher = suit(card) == suit(rival) and card > rival
        if is_higher and not self._tops(card):
            yield _because(Motive.SHED_HIGH)
        if is_higher and not self.behind and self._tops(rival):
            yield _because(Motive.TAKE_HIGH)
        if self.chance < percent(other):
            yield _because(Motive.STAY_UNDER, chance=self.chance, other=percent(other))
        if other < share <= UNLIKELY:
            yield _because(Motive.KEEP_THE_SAFE_CARD, chance=percent(1 - share))
