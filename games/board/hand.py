"""A player's own cards, what they are asked to choose, and the trick before this one."""

from msgspec import Struct

from games import wording
from games.board.deal_view import DealView
from games.engine import Bid, Phase, SeatView, card_points
from games.engine.cards import Card, Cards, legal_cards, suit_of
from games.engine.claims import may_claim
from games.engine.deal import Trick
from games.engine.rules import TALON_SIZE, Contract, Margin, RuleSet
from realtime.regions import Region


class HandCard(Region, Struct, frozen=True):
    template = "games/board/hand_card.html"
    card: Card
    # "play", "bury", or "ahead" to be chosen before one's turn. Empty if it cannot be played.
    action: str
    from_talon: bool


class Hand(Region, Struct, frozen=True):
    template = "games/board/hand.html"
    blanks = ("cards",)
    cards: tuple[HandCard, ...] = ()
    phase: str = ""
    my_turn: bool = False
    suit_led: str = ""

    @property
    def why_not(self) -> object:
        return wording.MUST_FOLLOW.get(self.suit_led, "")


class Prompt(Region, Struct, frozen=True):
    """What the table asks of this player, apart from playing a card."""

    template = "games/board/prompt.html"
    # While this player has yet to bid.
    rule_set: RuleSet | None = None
    bids: tuple[Bid, ...] = ()
    # How many pay a declarer, or are paid.
    others: int = 0
    # Their turn is still to come, and they may pass in advance.
    ahead: bool = False
    to_bury: int = 0

    @property
    def choices(self) -> list[tuple[Bid, object, str]]:
        """Each bid, with all that a costly one can win or lose."""
        return [(bid, wording.BIDS[bid], self._stakes(bid)) for bid in self.bids]

    def _stakes(self, bid: Bid) -> str:
        rules = self.rule_set
        if rules is None or bid not in (Bid.ZOLE, Bid.MAZA_ZOLE):
            return ""
        # Mazā zole is played for tricks, and has no jaņi or bezstiķis.
        margins = tuple(Margin) if bid is Bid.ZOLE else (Margin.PLAIN,)
        wins, losses = (
            [
                (rules.stake(Contract(bid), won=won) + rules.margin_stake(margin, won=won))
                * self.others
                for margin in margins
            ]
            for won in (True, False)
        )
        return wording.stakes(wins, losses)


class Buried(Region, Struct, frozen=True):
    template = "games/board/buried.html"
    cards: Cards


class Claim(Region, Struct, frozen=True):
    template = "games/board/claim.html"
    offered: bool


class TrickButton(Region, Struct, frozen=True):
    template = "games/board/trick_button.html"
    has_trick: bool


class TrickPlay(Region, Struct, frozen=True):
    template = "games/board/trick_play.html"
    blanks = ("name",)
    name: str
    card: Card
    won: bool


class TakenTrick(Region, Struct, frozen=True):
    template = "games/board/last_trick.html"
    blanks = ("plays", "winner")
    # From the lead on.
    plays: tuple[TrickPlay, ...] = ()
    winner: str = ""
    points: int = 0


def hand(view: DealView) -> dict[str, Region]:
    own = view.own_cards
    return {
        "hand": _hand(view, own) if own else Hand(),
        "claim": Claim(own is not None and may_claim(own)),
    }


def choices(view: DealView) -> dict[str, Region]:
    """These change only before the first lead."""
    own = view.own_cards
    return {
        "prompt": _prompt(view, own) if own else Prompt(),
        "buried": Buried(own.buried if own else ()),
    }


def last_trick(view: DealView) -> dict[str, Region]:
    cards = view.cards
    return {
        "trick_button": TrickButton(bool(cards and cards.tricks)),
        "last_trick": taken_trick(view, cards.tricks[-1])
        if cards and cards.tricks
        else TakenTrick(),
    }


def _hand(view: DealView, cards: SeatView) -> Hand:
    has_played = cards.seat is not None and cards.trick.place_of(cards.seat) is not None
    to_follow, my_turn = () if has_played else cards.trick.cards, view.is_my_turn
    if cards.phase is Phase.PLAYING and not my_turn:
        action, playable = "ahead", legal_cards(cards.hand, to_follow)
    else:
        action, playable = "bury" if cards.phase is Phase.BURYING else "play", cards.playable
    return Hand(
        tuple(
            HandCard(card, action if card in playable else "", card in cards.talon)
            for card in cards.hand
        ),
        cards.phase,
        my_turn,
        suit_of(to_follow[0]) if to_follow else "",
    )


def _prompt(view: DealView, cards: SeatView) -> Prompt:
    if cards.phase is Phase.BIDDING and cards.seat is not None and not cards.bid_of(cards.seat):
        others = len(view.seats) - 1
        return Prompt(cards.rule_set, cards.allowed_bids, others, ahead=not view.is_my_turn)
    if view.is_my_turn and cards.phase is Phase.BURYING:
        return Prompt(to_bury=TALON_SIZE - len(cards.buried))
    return Prompt()


def taken_trick(view: DealView, trick: Trick) -> TakenTrick:
    plays = tuple(
        TrickPlay(view.name_of(hand), card, hand == trick.winner)
        for hand, card in trick.by_seat.items()
    )
    return TakenTrick(plays, view.name_of(trick.winner), card_points(trick.cards))
