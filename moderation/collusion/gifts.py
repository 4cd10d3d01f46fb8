"""Reads one finished deal for signs that somebody gave it away."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from games.bots.basic.bidding import maza_zole_margin, strength
from games.bots.bits import mask_of
from games.engine import Contract, Deal, card_points, outcome
from games.engine.cards import beats, legal_cards
from games.engine.rules import SEATS, seat_after

# In the computer players' measure of a hand. They pick up at about 70 and call zole at about 95.
HOPELESS_STRENGTH = {Contract.LIELAIS: 45, Contract.ZOLE: 68}
HOPELESS_MAZA_ZOLE_MARGIN = -35
EARLY_TRICKS = 3
# Card points put under the other side's winning card when a cheaper card was legal.
FED_POINTS = 17


class Gift(StrEnum):
    HOPELESS_BID = "hopeless_bid"
    EARLY_CONCESSION = "early_concession"
    FED_TRICKS = "fed_tricks"


@dataclass(frozen=True)
class PlayedDeal:
    """What the detector knows of a deal. `players` and `scores` are by seat."""

    id: int
    players: tuple[int, ...]
    scores: tuple[int, ...]
    # By the player who gave it.
    gifts: dict[int, Gift]

    def score(self, player: int) -> int:
        return self.scores[self.players.index(player)]


def read(deal_id: int, players: tuple[int, ...], deal: Deal) -> PlayedDeal:
    scores = outcome(deal).scores
    gifts = {players[seat]: _gift(deal, seat) for seat in SEATS if scores[seat] < 0}
    return PlayedDeal(deal_id, players, scores, {who: gift for who, gift in gifts.items() if gift})


def _gift(deal: Deal, loser: int) -> Gift | None:
    if loser == deal.declarer and _is_hopeless(deal, loser):
        return Gift.HOPELESS_BID
    if loser == deal.declarer and deal.conceded and len(deal.tricks) <= EARLY_TRICKS:
        return Gift.EARLY_CONCESSION
    if deal.contract in HOPELESS_STRENGTH and _fed_points(deal)[loser] >= FED_POINTS:
        return Gift.FED_TRICKS
    return None


def _is_hopeless(deal: Deal, declarer: int) -> bool:
    hand = mask_of(deal.dealt[declarer])
    if deal.contract in HOPELESS_STRENGTH:
        return strength(hand) <= HOPELESS_STRENGTH[deal.contract]
    return maza_zole_margin(hand, len(deal.bids) - 1) <= HOPELESS_MAZA_ZOLE_MARGIN


def _fed_points(deal: Deal) -> Counter[int]:
    fed: Counter[int] = Counter()
    hands = [
        set(deal.hand(seat)).union(trick.by_seat[seat] for trick in deal.tricks) for seat in SEATS
    ]
    for trick in deal.tricks:
        for position, card in enumerate(trick.cards):
            seat, before = seat_after(trick.leader, position), trick.cards[:position]
            opposed = (seat == deal.declarer) != (trick.winner == deal.declarer)
            if opposed and any(beats(earlier, card) for earlier in before):
                legal = legal_cards(tuple(hands[seat]), before)
                fed[seat] += card_points([card]) - min(card_points([other]) for other in legal)
            hands[seat].remove(card)
    return fed
