"""The figures and cards on the rules page, taken from the engine so that they cannot differ."""

from typing import Any

from django.utils.translation import gettext as _

from games.engine import cards, pules, scoring
from games.engine.rules import Contract
from games.engine.scoring import Margin
from games.flow.timing import Timing


def rules_figures() -> dict[str, Any]:
    return {
        "trumps": cards.TRUMPS,
        "plain_suits": [
            [card for card in cards.DECK if cards.suit_of(card) == suit]
            for suit in cards.PLAIN_SUITS
        ],
        "card_values": [(f"{rank}H", points) for rank, points in cards.RANK_POINTS.items()],
        "score_rows": _score_rows(),
        "maza_zole_win": scoring.WIN_STAKE[Contract.MAZA_ZOLE],
        "maza_zole_loss": scoring.LOSS_STAKE[Contract.MAZA_ZOLE],
        "scoring": scoring,
        "pules": pules,
        "timing": Timing(),
    }


def _score_rows() -> list[tuple[str, Margin, list[int]]]:
    """Each result, and what the declarer gets for it from each defender in lielais and zole."""

    def between(low: int, high: int) -> str:
        return _("%(low)d–%(high)d card points") % {"low": low, "high": high}

    def stakes(won: bool, margin: Margin) -> list[int]:
        base, sign = (scoring.WIN_STAKE, 1) if won else (scoring.LOSS_STAKE, -1)
        extra = scoring.MARGIN_STAKE[margin]
        return [sign * (base[contract] + extra) for contract in (Contract.LIELAIS, Contract.ZOLE)]

    results = (
        (_("All the tricks"), True, Margin.BEZSTIKIS),
        (between(scoring.JANI_WIN_POINTS, cards.TOTAL_POINTS), True, Margin.JANI),
        (between(scoring.WINNING_POINTS, scoring.JANI_WIN_POINTS - 1), True, Margin.PLAIN),
        (between(scoring.JANI_LOSS_POINTS + 1, scoring.WINNING_POINTS - 1), False, Margin.PLAIN),
        (between(0, scoring.JANI_LOSS_POINTS), False, Margin.JANI),
        (_("No trick"), False, Margin.BEZSTIKIS),
    )
    return [(label, margin, stakes(won, margin)) for label, won, margin in results]
