"""A player's own cards, and the buttons and dialogs that depend on the tricks so far."""

from msgspec import Struct

from games import wording
from games.board.perspective import Perspective
from games.engine import Phase, SeatView, card_points
from games.engine.cards import Card, legal_cards, suit_of
from games.engine.claims import may_claim
from games.engine.pules import PuleChange
from games.engine.rules import Margin
from games.engine.scoring import score_tricks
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


class LastTrick(Region, Struct, frozen=True):
    template = "games/board/last_trick.html"
    blanks = ("plays", "winner")
    # From the lead on.
    plays: tuple[TrickPlay, ...] = ()
    winner: str = ""
    points: int = 0


class Concession(Region, Struct, frozen=True):
    """What "Atmest kārtis" would score now."""

    template = "games/board/concession.html"
    # None where conceding is not possible.
    score: int | None = None
    declarer_points: int | None = None
    margin: Margin = Margin.PLAIN
    pule_change: PuleChange = PuleChange.NONE

    @property
    def margin_name(self) -> object:
        return wording.MARGINS[self.margin]

    @property
    def pule(self) -> object:
        return wording.PULE_CHANGES[self.pule_change]


def hand(view: Perspective) -> dict[str, Region]:
    own = view.own_cards
    return {
        "hand": _hand(view, own) if own else Hand(),
        "claim": Claim(own is not None and may_claim(own)),
    }


def tricks_so_far(view: Perspective) -> dict[str, Region]:
    cards = view.cards
    return {
        "trick_button": TrickButton(bool(cards and cards.tricks)),
        "last_trick": _last_trick(view, cards) if cards and cards.tricks else LastTrick(),
        "concession": _concession(cards) if cards and view.may_concede else Concession(),
    }


def _hand(view: Perspective, cards: SeatView) -> Hand:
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


def _last_trick(view: Perspective, cards: SeatView) -> LastTrick:
    trick = cards.tricks[-1]
    plays = tuple(
        TrickPlay(view.name_of(hand), card, hand == trick.winner)
        for hand, card in trick.by_seat.items()
    )
    return LastTrick(plays, view.name_of(trick.winner), card_points(trick.cards))


def _concession(cards: SeatView) -> Concession:
    declarer, lineup = cards.declarer, cards.lineup
    assert cards.contract is not None
    assert declarer is not None
    seat = lineup.seat_of(declarer)
    outcome = score_tricks(
        cards.rule_set, lineup, cards.contract, declarer, cards.tricks, cards.buried, conceded=True
    )
    _, change, paid = cards.pules.after(cards.rules, outcome)
    return Concession(
        outcome.scores[seat] + paid[seat], outcome.declarer_points, outcome.margin, change
    )
