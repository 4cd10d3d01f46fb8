"""What the page of an answer shows, for a puzzle and for one's own mistake."""

from django.http import HttpRequest

from games import wording
from games.board.by_request import DealInPlay
from games.board.so_far import SoFar
from games.bots.judgement import Choice
from games.engine import Deal
from games.engine.seats import HANDS, HandIndex
from training.puzzles.finder import Solution

# Of the 45 burials, besides those that the page speaks of.
MOST_WORTHS = 8


def answer_context(
    request: HttpRequest, deal: Deal, hand: HandIndex, solution: Solution, chosen: Choice
) -> dict[str, object]:
    view = DealInPlay(deal, hand).view(request)
    assert view.cards is not None
    why = solution.explain(view.cards, chosen)
    contract = deal.contract and wording.CONTRACTS[deal.contract]
    # A JSON column does not keep the order of its keys.
    ranked = sorted(solution.worths.items(), key=lambda pair: (-pair[1], pair[0]))
    return {
        "so_far": SoFar.of(view),
        "on_table": deal.trick.cards,
        "chosen": chosen,
        "is_right": chosen in solution.answers,
        "why": why,
        "worths": [
            (choice, worth, choice in solution.answers)
            for place, (choice, worth) in enumerate(ranked)
            if place < MOST_WORTHS or choice in (why.better, why.worse)
        ],
        "hands": [
            (view.name_of(each), deal.hand(each), contract if each == deal.declarer else "")
            for each in HANDS
        ],
        "buried": deal.buried,
        "talon": () if deal.took_talon(deal.declarer) else deal.talon,
    }
