"""The reasons between two cards, in every contract but rondo."""

from collections.abc import Iterator

from games.bots.bits import (
    ALL,
    BIT,
    FAT,
    PLAIN,
    TRUMPS,
    above,
    beaters,
    count,
    mask_of,
    points,
    suit,
)
from games.bots.judgement import Appraisal
from games.bots.position import holder, next_seat, position_of, pot, previous_seat, top_card
from games.bots.reasons.motives import (
    CHEAP_CARD,
    CLEARLY_MORE_DEALS,
    CLEARLY_MORE_TRICKS,
    LIKELY,
    POOR_TRICK,
    UNLIKELY,
    Motive,
    Reason,
    because,
    percent,
)
from games.engine import Contract, SeatView
from games.engine.cards import TOTAL_POINTS
from games.engine.scoring import JANI_LOSS_POINTS, JANI_WIN_POINTS, WINNING_POINTS


class CardComparison:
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
                yield because(motive, total=assured(self.card), line=line)

    def _following(self) -> Iterator[Reason]:
        card, rival, at = self.card, self.rival, self.at
        tops, rival_tops, share = self._tops(card), self._tops(rival), self.good.takes_trick
        fatter = card & FAT and not rival & FAT
        if fatter and not tops and self._is_sure(card):
            yield because(Motive.SMEAR, points=points(card))
        if fatter and not tops and not self.declaring and share >= LIKELY:
            yield because(Motive.SMEAR_AHEAD, chance=self.chance)
        if fatter and tops and card & TRUMPS and share >= LIKELY and self.unseen & beaters(card):
            yield because(Motive.FAT_TRUMP_HOME, points=points(card))
        if tops and self._is_sure(card) and rival & beaters(card) & suit(card):
            yield because(Motive.WIN_CHEAPLY)
        if not (self.declaring or self.behind) and tops != rival_tops and count(self.hand) > 1:
            leader = self.me if tops else holder(at)
            if self._is_sure(card) and self._is_sure(rival) and next_seat(leader) == at.declarer:
                yield because(Motive.DECLARER_IN_THE_MIDDLE)
        over_partner = tops and not rival_tops and self._is_mine(holder(at))
        if over_partner and self._is_sure(card) and self._is_sure(rival) and count(self.hand) > 1:
            yield because(Motive.OVERTAKE)
        if tops and share >= self.bad.takes_trick + CLEARLY_MORE_TRICKS:
            other = percent(self.bad.takes_trick)
            yield because(Motive.FIGHT_FOR_TRICK, chance=self.chance, other=other)
        discards = card & PLAIN & ~suit(at.lead)
        loser = discards and self.unseen & suit(card) & above(card) and points(card) <= CHEAP_CARD
        if self.declaring and loser and rival & TRUMPS:
            yield because(Motive.THROW_A_LOSER, points=pot(at))
        if not tops and rival_tops and rival & TRUMPS & ~FAT and self._is_sure(card):
            yield because(Motive.PARTNERS_TRICK)
        lean = points(card) <= CHEAP_CARD
        if not tops and rival_tops and rival & TRUMPS & ~FAT and lean and pot(at) <= POOR_TRICK:
            motive = Motive.SPARE_STRONGER_TRUMP if card & TRUMPS else Motive.SPARE_TRUMP
            yield because(motive, points=pot(at))
        if max(share, self.bad.takes_trick) <= UNLIKELY and lean and rival & FAT:
            yield because(Motive.GIVE_LITTLE)
        empties = discards and self.hand & suit(card) == card and self.unseen & suit(card)
        if empties and self.hand & TRUMPS and self.hand & suit(rival) != rival:
            yield because(Motive.MAKE_A_VOID)

    def _leading(self) -> Iterator[Reason]:
        card, rival, at, share = self.card, self.rival, self.at, self.good.takes_trick
        others = self.unseen & suit(card)
        higher, trumps_out = others & above(card), count(self.unseen & TRUMPS)
        rival_is_top = rival & TRUMPS and not self.unseen & beaters(rival)
        if card & TRUMPS and trumps_out and not higher and not rival_is_top:
            yield because(Motive.DRAW_TRUMPS, unseen=trumps_out)
        if card & PLAIN and not self.declaring and trumps_out and suit(card) != suit(rival):
            partner = next(seat for seat in self.behind if seat != at.declarer)
            lacks = [not others & ~voids for voids in at.voids]
            if lacks[partner] and not at.voids[partner] & TRUMPS and share >= LIKELY:
                yield because(Motive.PARTNER_TRUMPS)
            if lacks[at.declarer] and not at.voids[at.declarer] & TRUMPS:
                yield because(Motive.FORCE_DECLARER)
        is_as_high = suit(card) == suit(rival) and not others & above(rival)
        if card & PLAIN and not higher and share >= LIKELY and not is_as_high:
            yield because(Motive.CASH_WINNER, chance=self.chance)
        if card & FAT and not rival & FAT and not self.declaring and share >= LIKELY:
            yield because(Motive.LEAD_POINTS, chance=self.chance)
        if points(card) > CHEAP_CARD:
            return
        if self.declaring and card & PLAIN and higher and rival & TRUMPS and share <= UNLIKELY:
            yield because(Motive.LOSE_IT_NOW)
        if rival_is_top and trumps_out and self.unseen & beaters(card):
            yield because(Motive.KEEP_TOP_TRUMP)
        if self.declaring and card & TRUMPS and higher and not rival & TRUMPS:
            yield because(Motive.DRIVE_OUT_TRUMPS, higher=count(higher))
        over_rival = count(self.unseen & beaters(rival))
        if card & TRUMPS and rival & TRUMPS and 0 < count(higher) < over_rival:
            yield because(Motive.LEAD_HIGH, higher=count(higher), other=over_rival)
        if share <= UNLIKELY and rival & FAT and self.bad.takes_trick <= UNLIKELY:
            yield because(Motive.GIVE_LITTLE)

    def _weighing_trumps(self) -> Iterator[Reason]:
        """Matters of odds, for when nothing surer tells the two cards apart."""
        card, rival, share = self.card, self.rival, self.good.takes_trick
        if not (rival & TRUMPS and self._tops(rival)):
            return
        caught = 1 - self.bad.takes_trick
        if rival & FAT and caught > UNLIKELY and not (card & FAT and share <= self.bad.takes_trick):
            yield because(Motive.FAT_TRUMP_AT_RISK, other=percent(caught))
        if card & TRUMPS and self._tops(card) and rival & beaters(card) and share >= LIKELY:
            yield because(Motive.LOWER_TRUMP_WILL_DO, chance=self.chance)
        is_lower = card & TRUMPS and rival & beaters(card) and points(card) <= CHEAP_CARD
        if is_lower and not self.at.lead and self.unseen & beaters(rival):
            yield because(Motive.LEAD_LOW)

    def _finer_points(self) -> Iterator[Reason]:
        """Between two cards after which the trick goes the same way."""
        card, rival, share = self.card, self.rival, self.good.takes_trick
        if self._tops(card) or abs(share - self.bad.takes_trick) >= CLEARLY_MORE_TRICKS:
            return
        if share >= LIKELY and rival & TRUMPS and card & PLAIN:
            yield because(Motive.TRUMP_NOT_NEEDED, chance=self.chance)
        if share >= LIKELY and points(card) > points(rival):
            yield because(Motive.ADD_MORE_POINTS, points=points(card), other=points(rival))
        if card & PLAIN and rival & PLAIN and suit(card) != suit(rival):
            own, other = (count(self.unseen & suit(each)) for each in (card, rival))
            if self.hand & suit(card) == card and self.hand & TRUMPS and own > other:
                yield because(Motive.EMPTY_THE_LONGER_SUIT, unseen=own, other=other)
            if other > own and not self.unseen & suit(rival) & above(rival):
                yield because(Motive.KEEP_THE_LIVE_CARD, unseen=other)

    def _ducking(self) -> Iterator[Reason]:
        card, rival, share, other = (
            self.card,
            self.rival,
            self.good.takes_trick,
            self.bad.takes_trick,
        )
        if self.view.contract is Contract.MAZA_ZOLE and not self.declaring:
            if share <= other - CLEARLY_MORE_TRICKS:
                yield because(Motive.TRAP_DECLARER, chance=percent(1 - share))
            return
        is_higher = suit(card) == suit(rival) and card > rival
        if is_higher and not self._tops(card):
            yield because(Motive.SHED_HIGH)
        if is_higher and not self.behind and self._tops(rival):
            yield because(Motive.TAKE_HIGH)
        if self.chance < percent(other):
            yield because(Motive.STAY_UNDER, chance=self.chance, other=percent(other))
        if other < share <= UNLIKELY:
            yield because(Motive.KEEP_THE_SAFE_CARD, chance=percent(1 - share))
