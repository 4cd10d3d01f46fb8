"""Honest players and cheats, who play whole sessions with the real engine."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from games.bots import Level, decide
from games.bots.basic.bidding import PICK_STRENGTH, ZOLE_STRENGTH, strength
from games.bots.bits import mask_of
from games.engine import (
    DECK,
    Action,
    Bid,
    Contract,
    Deal,
    Move,
    Phase,
    Rules,
    card_points,
    deal_from,
    seat_view,
)
from games.engine.cards import beats
from games.engine.seats import HANDS, HandIndex, TableSeat
from moderation.detection.collusion import gifts
from moderation.detection.sharing import judging
from moderation.detection.sharing.choices import before

SESSION_DEALS = (6, 20)
RULES = (Rules.P, Rules.PM, Rules.PM, Rules.GM)
# The ids of a ring's two sides, and the lowest of a stranger.
GIVER, TAKER, FIRST_STRANGER = 0, 1, 10


@dataclass(frozen=True)
class Player:
    id: int
    level: Level = Level.BASIC
    # How wrongly a hand is judged, in the computer players' measure: on average, and either way.
    optimism: float = 0
    misjudgement: float = 4
    # The chances of a card played at random, and of conceding after four tricks without one.
    # With fewer tricks gone, conceding is less likely.
    slips: float = 0.03
    gives_up: float = 0.3
    # How a cheat helps the taker, and in what share of their deals.
    tricks: tuple[str, ...] = ()
    cheating: float = 0


def regular(number: int, rng: random.Random) -> Player:
    return Player(number, optimism=rng.gauss(0, 4), gives_up=rng.uniform(0, 0.8))


def weak(number: int, rng: random.Random) -> Player:
    return Player(number, Level.EASY, rng.uniform(-5, 10), rng.uniform(6, 12), 0.15, rng.random())


def reckless(number: int, rng: random.Random) -> Player:
    return replace(weak(number, rng), optimism=rng.uniform(8, 16), misjudgement=14)


def anyone(number: int, rng: random.Random) -> Player:
    return rng.choice((regular, regular, weak))(number, rng)


def honest_moves(
    player: Player, deal: Deal, seat: HandIndex, rng: random.Random
) -> tuple[Move, ...]:
    if deal.phase is Phase.PLAYING:
        beaten = deal.tricks and all(trick.winner != seat for trick in deal.tricks)
        needs_tricks = seat == deal.declarer and deal.contract is not Contract.MAZA_ZOLE
        if beaten and needs_tricks and rng.random() < player.gives_up * (len(deal.tricks) / 4) ** 2:
            return (Move(Action.CONCEDE),)
        if rng.random() < player.slips:
            return (rng.choice(deal.legal_moves()),)
    moves = decide(player.level, seat_view(deal, seat), rng)
    if deal.phase is not Phase.BIDDING or moves[0].value == Bid.MAZA_ZOLE:
        return moves
    felt = strength(mask_of(deal.dealt[seat])) + rng.gauss(player.optimism, player.misjudgement)
    bid = Bid.ZOLE if felt >= ZOLE_STRENGTH else Bid.PICK if felt >= PICK_STRENGTH else Bid.PASS
    return (Move(Action.BID, bid),)


def cheating_move(trick: str, deal: Deal, seat: HandIndex, taker: HandIndex | None) -> Move | None:
    if deal.phase is Phase.BIDDING:
        return Move(Action.BID, {"zole": Bid.ZOLE, "feed": Bid.PASS}.get(trick, Bid.PICK))
    if (
        deal.phase is not Phase.PLAYING
        or deal.declarer not in (seat, taker)
        or deal.declarer is None
    ):
        return None
    if trick == "concede" and seat == deal.declarer and deal.tricks:
        return Move(Action.CONCEDE)
    if trick == "zole" and seat != deal.declarer:
        return None
    # The fattest card that does not take the trick.
    return max(
        deal.legal_moves(),
        key=lambda move: (
            any(beats(card, move.value) for card in deal.trick.cards),
            card_points([move.value]),
        ),
    )


def play(
    table: list[Player], rules: Rules, forehand: int, rng: random.Random
) -> tuple[Deal, list[str | None]]:
    """With the way in which each hand cheated."""
    deal = deal_from(rng.sample(DECK, len(DECK)), rules, forehand, seats=len(table))
    ids, holders = [player.id for player in table], [table[seat] for seat in deal.lineup.playing]
    taker = deal.lineup.hand_of(TableSeat(ids.index(TAKER))) if TAKER in ids else None
    plans = [
        rng.choice(player.tricks) if TAKER in ids and rng.random() < player.cheating else None
        for player in holders
    ]
    while (seat := deal.turn) is not None:
        plan = plans[seat]
        cheat = cheating_move(plan, deal, seat, taker) if plan else None
        for move in (cheat,) if cheat else honest_moves(holders[seat], deal, seat, rng):
            deal = deal.after(seat, move)
    return deal, plans


class Costs:
    """What defenders give away, by the solver. Judging every deal would take hours, so it judges
    the first few of each sort, and draws from those afterwards."""

    def __init__(self, judged_per_sort: int) -> None:
        self.size, self.rng = judged_per_sort, random.Random(0)
        self.pools: dict[object, list[float | None]] = defaultdict(list)

    def of(self, deal: Deal, hand: HandIndex, sort: object) -> float | None:
        """None if the player had no choice to make."""
        pool = self.pools[sort]
        if len(pool) == self.size:
            return self.rng.choice(pool)
        plays = [play for play in range(len(deal.plays)) if before(deal, play).turn == hand]
        choices = judging.judge(deal, plays)
        pool.append(sum(choice.cost for choice in choices) if choices else None)
        return pool[-1]


def sessions(
    players: list[Player], rng: random.Random, seats: int = 3, costs: Costs | None = None
) -> Iterator[gifts.PlayedDeal]:
    """Played deals without end. As on the site, the detector does not get the passed ones."""
    while True:
        strangers = [anyone(rng.randrange(FIRST_STRANGER, 10**9), rng) for _ in range(seats - 1)]
        table, rules = rng.sample([*players, *strangers][:seats], seats), rng.choice(RULES)
        for number in range(rng.randint(*SESSION_DEALS)):
            deal, plans = play(table, rules, number % seats, rng)
            if deal.contract is Contract.PASSED:
                continue
            played, found = gifts.read(number, tuple(player.id for player in table), deal), {}
            for hand in HANDS if costs and deal.declarer is not None else ():
                player = table[deal.lineup.seat_of(hand)]
                if costs and hand != deal.declarer and player.id < FIRST_STRANGER:
                    feeds = played.declarer == TAKER and plans[hand] not in (None, "zole")
                    sort = (player.level, feeds, played.gifts.get(player.id), deal.conceded)
                    if (cost := costs.of(deal, hand, sort)) is not None:
                        found[player.id] = cost
            yield replace(played, costs=found)
