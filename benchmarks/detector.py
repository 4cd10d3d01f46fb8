"""Measures the collusion detector on deals played out by the real engine.

    python -m benchmarks.detector [--groups 100] [--seed 1000] [--seats 3] [--solver]

The detector's numbers were chosen on seeds below 1000.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from benchmarks.simulated_players import (
    FIRST_STRANGER,
    GIVER,
    TAKER,
    Costs,
    Player,
    anyone,
    reckless,
    regular,
    sessions,
    weak,
)
from moderation.detection.collusion import gifts
from moderation.detection.collusion.detector import Link, suspect

RING_DEALS = 60
# Honest players are watched for longer, so that they have more chances of a false alarm.
HONEST_DEALS = 120
DEALS_BETWEEN_LOOKS = 10
JUDGED_PER_SORT = 30
STRANGERS = "(honest strangers at these tables)"


@dataclass
class Group:
    """Players who always sit together. Strangers fill the other seats, a session at a time."""

    players: list[Player]
    links: frozenset[Link] = frozenset()
    is_new: bool = False
    # Deals that the first player had with strangers before.
    past_deals: int = 0
    deals: dict[int, list[gifts.PlayedDeal]] = field(default_factory=lambda: defaultdict(list))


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


def simulate(
    recipe: Recipe, seed: str, deals: int, seats: int = 3, costs: Costs | None = None
) -> tuple[Group, list[gifts.PlayedDeal]]:
    rng = random.Random(seed)
    group = recipe(rng)
    # Only the deals of those who meet often are judged.
    past = sessions(group.players[:1], rng, seats)
    present = sessions(group.players, rng, seats, costs if len(group.players) > 1 else None)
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


def measure(
    recipes: dict[str, Recipe], seeds: range, seats: int = 3, costs: Costs | None = None
) -> dict[str, tuple[int, int]]:
    """Hits and totals: of honest players flagged, or of rings whose taker was named."""
    counts: dict[str, list[bool]] = defaultdict(list)
    honest = recipes is HONEST
    for name, recipe in recipes.items():
        for seed in seeds:
            group, played = simulate(
                recipe, f"{name}{seed}", HONEST_DEALS if honest else RING_DEALS, seats, costs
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
    parser.add_argument("--seats", type=int, choices=(3, 4), default=3)
    parser.add_argument("--solver", action="store_true", help="also weigh how defenders play")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.groups)
    costs = Costs(JUDGED_PER_SORT) if options.solver else None
    for title, recipes in (("Honest", HONEST), ("Rings", RINGS), ("Quiet rings", QUIET_RINGS)):
        print(title)
        counts = measure(recipes, seeds, options.seats, costs)
        overall = (sum(counts[n][0] for n in recipes), sum(counts[n][1] for n in recipes))
        strangers = {STRANGERS: counts.pop(STRANGERS)}
        for name, (hits, total) in (counts | {"all": overall} | strangers).items():
            print(f"  {name:40}{hits:5} of {total:<6}{hits / max(total, 1):7.1%}", flush=True)


if __name__ == "__main__":
    main()
