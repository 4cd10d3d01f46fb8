"""The figures and cards on the rules page, taken from the engine so that they cannot differ."""

from typing import Any

from django.utils.translation import gettext as _

from games.engine import cards, outcome, pules, read_record, scoring
from games.engine.rules import (
    MAZA_ZOLE_STAKES,
    RONDO_SEATS,
    Contract,
    Margin,
    Rules,
    RuleSet,
    rule_set,
)
from games.flow.timing import Timing

# The rondo that the page shows.
RONDO = {
    "forehand": 2,
    "hands": ["QC QS QD JD 8D 7D AS TH", "", "QH JC JH 9D AC TC 9C KH", "JS AD TD KD TS KS 9S 9H"],
    "talon": "KC AH",
    "bids": "pass pass pass",
    "plays": "KC 9C 9H JD AH KH AD TH JS QD JC AS 9D TS TC TD QC 8D JH KD AC 9S 7D QS QH KS",
}


def rules_figures() -> dict[str, Any]:
    rules = rule_set(Rules.PM)
    return {
        "trumps": cards.TRUMPS,
        "plain_suits": [
            [card for card in cards.DECK if cards.suit_of(card) == suit]
            for suit in cards.PLAIN_SUITS
        ],
        "card_values": [(f"{rank}H", points) for rank, points in cards.RANK_POINTS.items()],
        "score_rows": _score_rows(rules),
        "rules": rules,
        "other_stakes": MAZA_ZOLE_STAKES[1:],
        "scoring": scoring,
        "pule_stake": pules.PULE_STAKE,
        "pule_price": pules.personal_pule_price(3),
        "pule_price_at_four": pules.personal_pule_price(4),
        "timing": Timing(),
        "rondo": _rondo(),
    }


def _rondo() -> dict[str, Any]:
    [recorded] = read_record({"format": 3, "rules": "R", "seats": RONDO_SEATS, "deals": [RONDO]})
    deal, result = recorded.deal, outcome(recorded.deal)
    letters = dict(zip(deal.tricks[0].hands, (_("dealer"), *"ABC"), strict=True))
    seats = {name: deal.lineup.seat_of(hand) for hand, name in letters.items()}
    return {
        "maza_zole": deal.rule_set.maza_zole.win,
        "tricks": [
            {
                "plays": [(letters[h], card, h == each.winner) for h, card in each.by_seat.items()],
                "winner": letters[each.winner],
                "points": cards.card_points(each.cards),
            }
            for each in deal.tricks
        ],
        "rows": [
            (name, result.tricks[seat], result.trick_points[seat], result.scores[seat])
            for name, seat in seats.items()
        ],
    }


def _score_rows(rules: RuleSet) -> list[tuple[str, Margin, list[int]]]:
    """Each result, and what the declarer gets for it from each defender in lielais and zole."""

    def between(low: int, high: int) -> str:
        return _("%(low)d–%(high)d card points") % {"low": low, "high": high}

    def stakes(won: bool, margin: Margin) -> list[int]:
        extra = rules.margin_stake(margin, won=won)
        return [rules.stake(each, won=won) + extra for each in (Contract.LIELAIS, Contract.ZOLE)]

    results = (
        (_("All the tricks"), True, Margin.BEZSTIKIS),
        (between(scoring.JANI_WIN_POINTS, cards.TOTAL_POINTS), True, Margin.JANI),
        (between(scoring.WINNING_POINTS, scoring.JANI_WIN_POINTS - 1), True, Margin.PLAIN),
        (between(scoring.JANI_LOSS_POINTS + 1, scoring.WINNING_POINTS - 1), False, Margin.PLAIN),
        (between(0, scoring.JANI_LOSS_POINTS), False, Margin.JANI),
        (_("No trick"), False, Margin.BEZSTIKIS),
    )
    return [(label, margin, stakes(won, margin)) for label, won, margin in results]
