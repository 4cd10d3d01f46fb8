"""Playing a deal to its end, each seat by the network or by rules of thumb, on its own cards."""

from games.bots.basic.playing import choose_card
from games.bots.network.features import sight_of
from games.bots.network.model import Network, best_card
from games.bots.position import MAZA_ZOLE, Masks, Position, after
from games.bots.search.jit import compiled, inner


@inner
def is_over(position: Position, dealt: Masks) -> bool:
    if position.contract == MAZA_ZOLE and position.taken[position.declarer]:
        return True
    return not dealt[position.turn] & ~position.played


@compiled()
def thumb_card(position: Position, hand: int, aside: int) -> int:
    """`choose_card`, compiled once for all its callers."""
    return choose_card(position, hand, aside)


@compiled()
def finish(network: Network, position: Position, dealt: Masks, aside: int, thumbs: int) -> Position:
    """`thumbs` has a bit for each seat that plays as `basic` does."""
    while not is_over(position, dealt):
        sight = sight_of(position, dealt, aside)
        if thumbs >> position.turn & 1:
            position = after(position, thumb_card(position, sight.hand, aside))
        else:
            position = after(position, best_card(network, sight))
    return position
