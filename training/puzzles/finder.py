"""Which decisions make puzzles. No Django."""

import itertools
import math
import random
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import cast

from games.bots import basic, easy
from games.bots.arena import PLAYERS, play_out
from games.bots.decisions import after_choices, choices_made, decisions
from games.bots.judge import judge
from games.bots.judgement import Appraisal, Choice, Judgement, choice_of
from games.bots.reasons import BARE_FIGURES, Motive, explain
from games.engine import DECK, Contract, Deal, Phase, Rules, SeatView, deal_from, seat_view
from games.engine.seats import HANDS, HandIndex, Lineup
from training.puzzles.explaining import Explanation, Odds, explanation, odds_of

# In game points. Choices within EQUAL of the best are answers, and the rest trail by MARGIN.
MARGIN = 0.5
EQUAL = 0.15
# A margin is believed only beyond so many standard errors, so that it holds on any other seed.
ERRORS = 2
# What the playouts and the solver must each see of it on their own.
EACH_JUDGES_MARGIN = 0.25
# On another seed, answers may drift this far apart.
DRIFT = 0.3
GLANCE_ROUNDS, ROUNDS = 2, 16
ENDING_CARDS = 3
# The share of a theme that one lesson may take, once it has more than a few puzzles.
MOST_ALIKE, FEW = 0.4, 5
# The usual rules come up most often.
RULES_PLAYED = (Rules.P, Rules.P, Rules.PM, Rules.GM)


class Theme(StrEnum):
    BID = auto()
    BURY = auto()
    LEAD = auto()
    DECLARE = auto()
    DEFEND = auto()
    FINISH = auto()
    DUCK = auto()


@dataclass(frozen=True, kw_only=True)
class Solution:
    answers: tuple[Choice, ...]
    # Expected game points, the best first.
    worths: dict[Choice, float]
    # What a right answer is explained against.
    tempting: Choice
    # An earlier release stored none: see `training.puzzles.completing`.
    odds: dict[Choice, Odds] = field(default_factory=dict)

    def explain(self, view: SeatView, chosen: Choice) -> Explanation:
        """It always speaks of the chosen one, as the better or as the worse."""
        if chosen in self.answers:
            return explanation(view, self.worths, self.odds, [chosen], self.tempting)
        return explanation(view, self.worths, self.odds, self.answers, chosen)


@dataclass(frozen=True, kw_only=True)
class Find(Solution):
    """A puzzle, as the shipped file has it. It names nobody."""

    theme: Theme
    rules: Rules
    forehand: int
    # The three hands and the talon, in the order that `deal_from` takes.
    deck: str
    # The choices that lead to the decision.
    history: tuple[Choice, ...]
    rating: int

    @property
    def deal(self) -> Deal:
        return after_choices(deal_from(self.deck.split(), self.rules, self.forehand), self.history)

    @property
    def hand(self) -> HandIndex:
        """The solver's."""
        return cast(HandIndex, self.deal.turn)

    @property
    def view(self) -> SeatView:
        return seat_view(self.deal, self.hand)


def computer_deals(seed: str) -> Iterator[Deal]:
    for number in itertools.count():
        rng = random.Random(f"{seed}:{number}")
        deal = deal_from(rng.sample(DECK, len(DECK)), rng.choice(RULES_PLAYED), number % len(HANDS))
        yield play_out(deal, [PLAYERS["basic"]] * len(HANDS), rng)


def deck_of(deal: Deal) -> str:
    return " ".join(itertools.chain(*deal.dealt, deal.talon))


def find_many(
    deals: Iterable[Deal], seed: str, themes: Collection[Theme], count: int
) -> Iterator[Find]:
    """Up to `count`, spread evenly over the themes, and with no lesson filling one."""
    room = Counter(itertools.islice(itertools.cycle(sorted(themes)), count))
    most_alike = max(math.ceil(count / len(themes) * MOST_ALIKE), FEW)
    lessons: Counter[tuple[Theme, Motive]] = Counter()
    for deal in deals:
        found = find_in(deal, seed, +room)
        reason = found and found.explain(found.view, found.tempting).reason
        if found and reason and lessons[found.theme, reason.motive] < most_alike:
            lessons[found.theme, reason.motive] += 1
            room[found.theme] -= 1
            yield found
        if not +room:
            return


def find_in(deal: Deal, seed: str, themes: Collection[Theme]) -> Find | None:
    """One at most, as a puzzle shows the whole deal afterwards."""
    # Every puzzle is set at a table of three, for the usual stakes.
    deal = replace(deal, lineup=Lineup(), maza_zole=Deal.maza_zole)
    moments = [before for before, _ in decisions(deal)]
    random.Random(f"{seed}:{deck_of(deal)}").shuffle(moments)
    for before in moments:
        view = seat_view(before, before.turn)
        if theme_of(view) in themes and (found := _examine(before, view, seed)):
            return found
    return None


def theme_of(view: SeatView) -> Theme:
    if view.phase is not Phase.PLAYING:
        return Theme.BID if view.phase is Phase.BIDDING else Theme.BURY
    if view.contract in (Contract.GALDS, Contract.MAZA_ZOLE, Contract.RONDO):
        return Theme.DUCK
    if len(view.hand) <= ENDING_CARDS:
        return Theme.FINISH
    if not view.trick.cards:
        return Theme.LEAD
    return Theme.DECLARE if view.seat == view.declarer else Theme.DEFEND


def holds(view: SeatView, answers: Collection[Choice], seed: str) -> bool:
    """Whether a puzzle's answers are still the best, and still by the margin, on this seed."""
    judgement = judge(view, seed, ROUNDS)
    right, wrong = _apart(judgement, answers)
    least = min(each.worth for each in right)
    return least >= judgement.best.worth - DRIFT and least >= wrong[0].worth + MARGIN


def _examine(deal: Deal, view: SeatView, seed: str) -> Find | None:
    tempting = choice_of(easy.likeliest(view))
    glance = judge(view, f"{seed}:glance", GLANCE_ROUNDS, solving=False)
    if glance.cost(tempting) < MARGIN or not _is_promising(view, glance, tempting):
        return None
    first = judge(view, f"{seed}:first", ROUNDS)
    answers = _answers(first)
    if not answers or tempting in answers or not _is_telling(view, first, answers, tempting):
        return None
    second = judge(view, f"{seed}:second", ROUNDS)
    if set(_answers(second)) != set(answers):
        return None
    if not _is_telling(view, second, answers, tempting):
        return None
    worths = {
        a.choice: round((a.worth + second.of(a.choice).worth) / 2, 2) for a in first.appraisals
    }
    return Find(
        theme=theme_of(view),
        rules=deal.rules,
        forehand=deal.forehand,
        deck=deck_of(deal),
        history=tuple(choices_made(deal)),
        answers=answers,
        worths=dict(sorted(worths.items(), key=lambda pair: -pair[1])),
        tempting=tempting,
        odds=odds_of(second),
        rating=_first_rating(view, first, answers),
    )


def _is_promising(view: SeatView, glance: Judgement, tempting: Choice) -> bool:
    """Whether the costly judging is worth a try."""
    near = {each.choice for each in glance.appraisals if glance.cost(each.choice) <= EQUAL}
    behind = _apart(glance, near)[1][0]
    return glance.cost(behind.choice) > DRIFT and _is_telling(view, glance, near, tempting)


def _apart(
    judgement: Judgement, answers: Collection[Choice]
) -> tuple[list[Appraisal], list[Appraisal]]:
    every = judgement.appraisals
    return [a for a in every if a.choice in answers], [a for a in every if a.choice not in answers]


def _answers(judgement: Judgement) -> tuple[Choice, ...]:
    """The best choices, or none unless all others are clearly worse."""
    answers = tuple(a.choice for a in judgement.appraisals if judgement.cost(a.choice) <= EQUAL)
    right, wrong = _apart(judgement, answers)
    is_clear = all(
        good.worth - bad.worth >= MARGIN + ERRORS * max(good.error, bad.error)
        and min(good.played - bad.played, good.solved - bad.solved) >= EACH_JUDGES_MARGIN
        for good, bad in itertools.product(right, wrong)
    )
    return answers if is_clear else ()


def _is_telling(
    view: SeatView, judgement: Judgement, answers: Collection[Choice], tempting: Choice
) -> bool:
    """A guess would not do, and one reason that teaches something is true of every answer."""
    reasons = [explain(view, judgement, answer, tempting) for answer in answers]
    motives = {reason and reason.motive for reason in reasons}
    # Nobody needs telling to keep an ace out of a lost trick, or not to overspend when last.
    is_last = len(view.trick.cards) == len(HANDS) - 1
    dull = {None, *BARE_FIGURES, Motive.GIVE_LITTLE, Motive.WIN_CHEAPLY if is_last else None}
    is_one_lesson = len(motives) == 1 and motives.isdisjoint(dull)
    return is_one_lesson and 2 * len(answers) <= len(judgement.appraisals)


def _first_rating(view: SeatView, judgement: Judgement, answers: Collection[Choice]) -> int:
    """A guess that solvers soon correct: harder if rules of thumb miss it, or a guess would."""
    right, wrong = _apart(judgement, answers)
    beyond_basic = choice_of(basic.decide(view)) not in answers
    odds, gap = min(len(wrong) / len(right), 6), min(right[-1].worth - wrong[0].worth, 3)
    return round(1300 + 300 * beyond_basic + 40 * odds - 80 * gap)
