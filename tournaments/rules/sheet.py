"""A real table's score sheet. The engine prices each deal and keeps the pules."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from games.engine.pules import PuleChange
from games.engine.rules import Bid, Contract, Margin, Rules, Stake, rule_set
from games.engine.scoring import Outcome, Scores, from_each, galds_scores, no_scores
from games.engine.seats import HANDS, ByHand, Lineup, TableSeat, table_seats
from games.engine.tally import Tally
from tournaments.rules import rondo

SIZES = (3, 4, 5)
_BID_FOR = {Contract.LIELAIS: Bid.PICK, Contract.ZOLE: Bid.ZOLE, Contract.MAZA_ZOLE: Bid.MAZA_ZOLE}


def playing_seats(size: int, dealer: int) -> list[TableSeat]:
    """At five seats the player after forehand sits out, as well as the dealer."""
    steps = (1, 3, 4) if size == 5 else (1, 2, 3)
    return sorted(TableSeat((dealer + step) % size) for step in steps)


@dataclass(frozen=True)
class SheetEntry:
    """What the keeper writes down."""

    # None is a penalty pule, which is no deal.
    contract: Contract | None
    # The declarer, the losers of galds or a rondo, or whoever earned the penalty.
    seats: tuple[TableSeat, ...] = ()
    won: bool = False
    margin: Margin = Margin.PLAIN
    # Of a rondo: each seat's mark, as in `rules.rondo`, and the equal losers who drew an odd point.
    marks: str = ""
    odd: tuple[TableSeat, ...] = ()


@dataclass(frozen=True)
class Line:
    entry: SheetEntry
    scores: Scores
    pule_change: PuleChange
    # After this line.
    tally: Tally
    # Whoever sat out beside a dealer who lost a rondo, and so shares the bill.
    also_lost: tuple[TableSeat, ...] = ()


@dataclass(frozen=True)
class ScoreSheet:
    size: int
    rules: Rules
    maza_zole: Stake
    lines: tuple[Line, ...] = ()

    @property
    def tally(self) -> Tally:
        return self.lines[-1].tally if self.lines else Tally.blank(self.size)

    @property
    def dealer(self) -> TableSeat:
        """The first seat deals first."""
        return TableSeat(self.tally.deals % self.size)

    @property
    def lineup(self) -> Lineup:
        return Lineup(self.size, ByHand(playing_seats(self.size, self.dealer)))

    @property
    def zoles(self) -> list[int]:
        """Won, by seat. A mazā zole is not one."""
        entries = (line.entry for line in self.lines)
        winners = [each.seats[0] for each in entries if each.contract is Contract.ZOLE and each.won]
        return [winners.count(seat) for seat in table_seats(self.size)]

    @property
    def contracts(self) -> list[Contract]:
        """The ways in which a deal can go by these rules."""
        declared = [contract for contract, bid in _BID_FOR.items() if bid in self.rules.bids]
        if self.rules.has_rondo:
            return [*declared, Contract.RONDO]
        return [*declared, Contract.GALDS if self.rules.has_galds else Contract.PASSED]

    def allows(self, entry: SheetEntry) -> bool:
        contract, seats = entry.contract, set(entry.seats)
        if contract not in (Contract.LIELAIS, Contract.ZOLE) and entry.margin is not Margin.PLAIN:
            return False
        if contract is None:
            return len(entry.seats) == 1 and entry.seats[0] in range(self.size)
        if contract is Contract.RONDO:
            return self.rules.has_rondo and self._allows_rondo(entry)
        # Eight tricks cannot fall evenly, so someone always escapes in galds.
        counts = {Contract.PASSED: range(1), Contract.GALDS: range(1, len(HANDS))}
        return (
            contract in self.contracts
            and len(entry.seats) == len(seats)
            and len(seats) in counts.get(contract, (1,))
            and seats <= set(self.lineup.playing)
        )

    def _allows_rondo(self, entry: SheetEntry) -> bool:
        if len(entry.marks) != self.size:
            return False
        marks, drew = self._pattern(entry), set(entry.odd)
        return (
            rondo.patterns(self.size).get(marks) == len(entry.odd) == len(drew)
            and marks.count(rondo.LOST) == len(entry.seats)
            and drew <= set(entry.seats)
        )

    def _pattern(self, entry: SheetEntry) -> str:
        return "".join(entry.marks[seat] for seat in rondo.parties(self.lineup, self.dealer))

    def after(self, *entries: SheetEntry) -> "ScoreSheet":
        sheet = self
        for entry in entries:
            sheet = replace(sheet, lines=(*sheet.lines, sheet._line(entry)))
        return sheet

    def outcome(
        self, contract: Contract, seats: Iterable[TableSeat], won: bool, margin: Margin
    ) -> Outcome:
        rules, nothing, named = rule_set(self.rules, self.maza_zole), no_scores(self.size), [*seats]
        plain = Outcome(contract, None, nothing, nothing, None, won, margin, nothing, nothing)
        if contract in (Contract.PASSED, Contract.RONDO):
            return plain
        if contract is Contract.GALDS:
            return replace(plain, contract_scores=galds_scores(rules, named, self.size))
        return replace(
            plain,
            declarer=named[0],
            contract_scores=from_each(named[0], rules.stake(contract, won=won), self.size),
            margin_scores=from_each(named[0], rules.margin_stake(margin, won=won), self.size),
        )

    def _line(self, entry: SheetEntry) -> Line:
        tally = self.tally
        if entry.contract is None:
            pules = replace(tally.pules, personal=(*tally.pules.personal, *entry.seats))
            return Line(entry, no_scores(self.size), PuleChange.NONE, replace(tally, pules=pules))
        outcome = self.outcome(entry.contract, entry.seats, entry.won, entry.margin)
        also_lost: tuple[TableSeat, ...] = ()
        if entry.contract is Contract.RONDO:
            if self.dealer in entry.seats:
                also_lost = tuple(seat for seat in self.lineup.sitting_out if seat != self.dealer)
            scores = rondo.scores(self._pattern(entry), entry.odd, self.lineup, self.dealer)
            outcome = replace(outcome, contract_scores=scores)
        tally, result = tally.after_outcome(self.rules, outcome)
        return Line(entry, result.scores, result.pule_change, tally, also_lost)
