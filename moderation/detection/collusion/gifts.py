"""Reads one finished deal for signs that somebody gave it away."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from games.bots.basic.bidding import maza_zole_margin, strength
from games.bots.bits import mask_of
from games.engine import Contract, Deal, card_points, outcome
from games.engine.cards import beats, legal_cards
from games.engine.seats import HANDS, HandIndex, hand_after
from moderation.detection.sharing.choices import Choice

# In the computer players' measure of a hand. They pick up at about 70 and call zole at about 95.
HOPELESS_STRENGTH = {Contract.LIELAIS: 46, Contract.ZOLE: 69}
RASH_STRENGTH = {Contract.LIELAIS: 58, Contract.ZOLE: 80}
HOPELESS_MAZA_ZOLE_MARGIN = -35
EARLY_TRICKS = 1
# Card points put under the other side's winning card when a cheaper card was legal, or left
# to the other side by the last to play, who could have taken them.
FED_POINTS = 10
THROWN_POINTS = 17


class Gift(StrEnum):
    HOPELESS_BID = "hopeless_bid"
    RASH_BID = "rash_bid"
    EARLY_CONCESSION = "early_concession"
    FED_TRICKS = "fed_tricks"
    THROWN = "thrown"


@dataclass(frozen=True)
class PlayedDeal:
    """What the detector knows of a deal. `players` and `scores` are by seat."""

    id: int
    players: tuple[int, ...]
    scores: tuple[int, ...]
    # By the player who gave it.
    gifts: dict[int, Gift]
    # They can be paid, but can give nothing away.
    sitting_out: tuple[int, ...] = ()
    declarer: int | None = None
    # The card points that each defender needlessly gave away, if the solver has judged it.
    costs: Mapping[int, float] = field(default_factory=dict)

    def score(self, player: int) -> int:
        return self.scores[self.players.index(player)]


def read(
    deal_id: int, players: tuple[int, ...], deal: Deal, choices: Iterable[Choice] = ()
) -> PlayedDeal:
    scores = outcome(deal).scores
    gifts = {
        players[seat]: gift
        for hand, seat in zip(HANDS, deal.lineup.playing, strict=True)
        if scores[seat] < 0 and (gift := _gift(deal, hand))
    }
    sitting_out = tuple(players[seat] for seat in deal.lineup.sitting_out)
    declarer = None if deal.declarer is None else players[deal.lineup.seat_of(deal.declarer)]
    costs: dict[int, float] = {}
    for choice in choices:
        if (player := players[deal.lineup.seat_of(choice.hand)]) != declarer:
            costs[player] = costs.get(player, 0) + choice.cost
    return PlayedDeal(deal_id, players, scores, gifts, sitting_out, declarer, costs)


def _gift(deal: Deal, loser: HandIndex) -> Gift | None:
    """The rarest sign that fits."""
    hand, declared = mask_of(deal.dealt[loser]), loser == deal.declarer
    if declared and deal.contract is Contract.MAZA_ZOLE:
        if deal.conceded and len(deal.tricks) <= EARLY_TRICKS:
            return Gift.EARLY_CONCESSION
        margin = maza_zole_margin(hand, len(deal.bids) - 1)
        return Gift.HOPELESS_BID if margin <= HOPELESS_MAZA_ZOLE_MARGIN else None
    if deal.contract not in HOPELESS_STRENGTH:
        return None
    fed = _fed_points(deal)[loser]
    rash = declared and strength(hand) <= RASH_STRENGTH[deal.contract]
    signs = {
        Gift.HOPELESS_BID: declared and strength(hand) <= HOPELESS_STRENGTH[deal.contract],
        Gift.EARLY_CONCESSION: declared and deal.conceded and len(deal.tricks) <= EARLY_TRICKS,
        Gift.THROWN: fed >= (FED_POINTS if rash else THROWN_POINTS),
        Gift.RASH_BID: rash,
        Gift.FED_TRICKS: fed >= FED_POINTS,
    }
    return next((gift for gift, fits in signs.items() if fits), None)


def _fed_points(deal: Deal) -> Counter[int]:
    fed: Counter[int] = Counter()
    hands = [
        set(deal.hand(seat)).union(trick.by_seat[seat] for trick in deal.tricks) for seat in HANDS
    ]
    for trick in deal.tricks:
        for position, card in enumerate(trick.cards):
            seat, before = hand_after(trick.leader, position), trick.cards[:position]
            opposed = (seat == deal.declarer) != (trick.winner == deal.declarer)
            if opposed and any(beats(earlier, card) for earlier in before):
                legal = legal_cards(tuple(hands[seat]), before)
                fed[seat] += card_points([card]) - min(card_points([other]) for other in legal)
                could_take = any(all(beats(own, other) for other in before) for own in legal)
                if could_take and position == len(HANDS) - 1:
                    fed[seat] += card_points(before)
            hands[seat].remove(card)
    return fed
