"""Measures the collusion detector on deals played out by the real engine.

    python -m benchmarks.detector [--groups 100] [--seed 1000]

The detector's numbers were chosen on seeds below 1000.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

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
from moderation.collusion import gifts
from moderation.collusion.detector import Link, suspect

RING_DEALS = 60
# Honest players are watched for longer, so that they have more chances of a false alarm.
HONEST_DEALS = 120
DEALS_BETWEEN_LOOKS = 10
SESSION_DEALS = (6, 20)
RULES = (Rules.P, Rules.PM, Rules.PM, Rules.GM)
FIRST_STRANGER = 10
STRANGERS = "(honest strangers at these tables)"
GIVER, TAKER = 0, 1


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


@dataclass
class Group:
    """Players who always sit together. Strangers fill the other seats, a session at a time."""

    players: list[Player]
    links: frozenset[Link] = frozenset()
    is_new: bool = False
    # Deals that the first player had with strangers before.
    past_deals: int = 0
    deals: dict[int, list[gifts.PlayedDeal]] = field(default_factory=lambda: defaultdict(list))


def regular(number: int, rng: random.Random) -> Player:
    return Player(number, optimism=rng.gauss(0, 4), gives_up=rng.uniform(0, 0.8))


def weak(number: int, rng: random.Random) -> Player:
    return Player(number, Level.EASY, rng.uniform(-5, 10), rng.uniform(6, 12), 0.15, rng.random())


def reckless(number: int, rng: random.Random) -> Player:
    return replace(weak(number, rng), optimism=rng.uniform(8, 16), misjudgement=14)


def anyone(number: int, rng: random.Random) -> Player:
    return rng.choice((regular, regular, weak))(number, rng)


def home_links(rng: random.Random, same_browser: float) -> frozenset[Link]:
    return frozenset(
        {Link.NETWORK, Link.BROWSER} if rng.random() < same_browser else {Link.NETWORK}
    )


def friends(rng: random.Random, share: float, *tricks: str) -> Group:
    """Two old accounts in different homes."""
    giver = replace(anyone(GIVER, rng), tricks=tricks, cheating=share)
    return Group([giver, regular(TAKER, rng)], past_deals=rng.choice((0, 30, 60)))


def puppets(rng: random.Random, share: float, *tricks: str) -> Group:
    """One person in all three seats, who in half the cases hides the shared network."""
    first, second = (replace(regular(n, rng), tricks=tricks, cheating=share) for n in (GIVER, 2))
    links = home_links(rng, same_browser=0.5) if rng.random() < 0.5 else frozenset()
    return Group([first, replace(regular(TAKER, rng), optimism=15), second], links, is_new=True)


Recipe = Callable[[random.Random], Group]
HONEST: dict[str, Recipe] = {
    "three regulars, always together": lambda r: Group([regular(n, r) for n in range(3)]),
    "a weak player with two regulars": lambda r: Group([weak(0, r), regular(1, r), regular(2, r)]),
    "a new family on one network": lambda r: Group(
        [anyone(n, r) for n in range(3)], home_links(r, same_browser=0.2), is_new=True
    ),
    "a weak newcomer with a friend": lambda r: Group([weak(0, r), regular(1, r)], is_new=True),
    "a weak player among strangers": lambda r: Group([weak(0, r)]),
    "a reckless bidder among strangers": lambda r: Group([reckless(0, r)]),
}
RINGS: dict[str, Recipe] = {
    "hopeless zoles": lambda r: friends(r, r.uniform(0.2, 0.5), "zole"),
    "early concessions": lambda r: friends(r, r.uniform(0.25, 0.6), "concede"),
    "contracts lost by bad play": lambda r: friends(r, r.uniform(0.4, 0.8), "throw"),
    "a mix, in one deal of four": lambda r: friends(r, 0.25, "zole", "concede", "throw"),
    "two puppets, any way": lambda r: puppets(r, r.uniform(0.3, 0.8), "zole", "concede", "feed"),
    "two puppets that only defend badly": lambda r: puppets(r, 1, "feed"),
}
# Too quiet for 60 deals to tell. They show where the detector ends, and are counted apart.
QUIET_RINGS: dict[str, Recipe] = {
    "one friend who only defends badly": lambda r: friends(r, 1, "feed"),
    "a mix, in one deal of ten": lambda r: friends(r, 0.1, "zole", "concede", "throw"),
}


def honest_moves(player: Player, deal: Deal, seat: int, rng: random.Random) -> tuple[Move, ...]:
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


def cheating_move(trick: str, deal: Deal, seat: int, taker: int) -> Move | None:
    if deal.phase is Phase.BIDDING:
        return Move(Action.BID, {"zole": Bid.ZOLE, "feed": Bid.PASS}.get(trick, Bid.PICK))
    if deal.phase is not Phase.PLAYING or deal.declarer not in (seat, taker):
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


def play(table: list[Player], rules: Rules, forehand: int, rng: random.Random) -> Deal:
    deal = deal_from(rng.sample(DECK, len(DECK)), rules, forehand)
    ids = [player.id for player in table]
    plans = [
        rng.choice(player.tricks) if TAKER in ids and rng.random() < player.cheating else None
        for player in table
    ]
    while (seat := deal.turn) is not None:
        plan = plans[seat]
        cheat = cheating_move(plan, deal, seat, ids.index(TAKER)) if plan else None
        for move in (cheat,) if cheat else honest_moves(table[seat], deal, seat, rng):
            deal = deal.after(seat, move)
    return deal


def sessions(players: list[Player], rng: random.Random) -> Iterator[gifts.PlayedDeal]:
    """Played deals without end. As on the site, the detector does not get the passed ones."""
    while True:
        strangers = [anyone(rng.randrange(FIRST_STRANGER, 10**9), rng) for _ in range(2)]
        table, rules = rng.sample([*players, *strangers][:3], 3), rng.choice(RULES)
        for number in range(rng.randint(*SESSION_DEALS)):
            deal = play(table, rules, number % 3, rng)
            if deal.contract is not Contract.PASSED:
                yield gifts.read(number, tuple(player.id for player in table), deal)


def simulate(recipe: Recipe, seed: str, deals: int) -> tuple[Group, list[gifts.PlayedDeal]]:
    rng = random.Random(seed)
    group = recipe(rng)
    past, present = sessions(group.players[:1], rng), sessions(group.players, rng)
    group.deals[GIVER] = [next(past) for _ in range(group.past_deals)]
    return group, [next(present) for _ in range(deals)]


def flagged(group: Group, played: list[gifts.PlayedDeal]) -> set[int]:
    """Everyone whom the detector names at any of its looks, as giver or as taker."""
    named: set[int] = set()
    links = {player.id: group.links for player in group.players}
    for count in range(DEALS_BETWEEN_LOOKS, len(played) + 1, DEALS_BETWEEN_LOOKS):
        for giver in {player for deal in played[:count] for player in deal.players}:
            own = group.deals[giver] + [deal for deal in played[:count] if giver in deal.players]
            inside = giver in links
            if found := suspect(
                giver, own, links if inside else {}, is_new=inside and group.is_new
            ):
                named |= {found.giver, found.taker}
    return named


def measure(recipes: dict[str, Recipe], seeds: range) -> dict[str, tuple[int, int]]:
    """Hits and totals: of honest players flagged, or of rings whose taker was named."""
    counts: dict[str, list[bool]] = defaultdict(list)
    honest = recipes is HONEST
    for name, recipe in recipes.items():
        for seed in seeds:
            group, played = simulate(
                recipe, f"{name}{seed}", HONEST_DEALS if honest else RING_DEALS
            )
            named = flagged(group, played)
            counts[name] += [p.id in named for p in group.players] if honest else [TAKER in named]
            strangers = {who for deal in played for who in deal.players if who >= FIRST_STRANGER}
            counts[STRANGERS] += [who in named for who in strangers]
    return {name: (sum(hits), len(hits)) for name, hits in counts.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--groups", type=int, default=100, help="of each kind")
    parser.add_argument("--seed", type=int, default=1000, help="the first one")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.groups)
    for title, recipes in (("Honest", HONEST), ("Rings", RINGS), ("Quiet rings", QUIET_RINGS)):
        print(title)
        counts = measure(recipes, seeds)
        overall = (sum(counts[n][0] for n in recipes), sum(counts[n][1] for n in recipes))
        strangers = {STRANGERS: counts.pop(STRANGERS)}
        for name, (hits, total) in (counts | {"all": overall} | strangers).items():
            print(f"  {name:40}{hits:5} of {total:<6}{hits / max(total, 1):7.1%}", flush=True)


if __name__ == "__main__":
    main()
