"""Whether insights measure anything: the levels in their order, and habits that were planted.

python -m benchmarks.insights [--runs 10] [--level-runs 3] [--deals 100] [--seed fresh]

A run is one seat's deals against two `basic` players, on rules PM and GM in turn.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from functools import cache

from games.bots import Level, decide
from games.bots.decisions import after_choice
from games.bots.judgement import Choice, Judgement, choice_of
from games.bots.lessons import judge_for_review, own_decisions
from games.engine import (
    DECK,
    Bid,
    Contract,
    Phase,
    Rules,
    SeatView,
    card_points,
    deal_from,
    seat_view,
)
from games.engine.cards import TRUMPS, beats
from games.engine.seats import HANDS, HandIndex
from training.insights.habits import Habit, diagnose
from training.insights.weighing import Part, Weighed, weigh

OWN = HandIndex(0)
TRUMPS_TO_BID = 6
FAT_POINTS = 10
TARGET = 0.9

Player = Callable[[SeatView], Choice]


@cache
def judge(view: SeatView, rounds: int) -> Judgement:
    return judge_for_review(view, rounds)


@cache
def chosen(level: Level, view: SeatView) -> Choice:
    return choice_of(decide(level, view, random.Random(repr(view)), seconds=60))


def timid(view: SeatView) -> Choice:
    """`strong`, but it picks up only with six trumps."""
    choice = chosen(Level.STRONG, view)
    is_shy = choice == Bid.PICK and sum(card in TRUMPS for card in view.hand) < TRUMPS_TO_BID
    return Bid.PASS.value if is_shy else choice


def stingy(view: SeatView) -> Choice:
    """`strong`, but as a defender it follows with an ace or a ten only to beat the declarer."""
    choice = chosen(Level.STRONG, view)
    defends = view.contract in (Contract.LIELAIS, Contract.ZOLE) and view.declarer != OWN
    if not (defends and view.trick.cards) or card_points([choice]) < FAT_POINTS:
        return choice
    top = view.trick.by_seat[view.trick.winner]
    if view.trick.winner == view.declarer and beats(choice, top):
        return choice
    return min(reversed(view.playable), key=lambda card: card_points([card]))


PLANTED = {Habit.BIDS_TOO_SELDOM: timid, Habit.KEEPS_POINTS: stingy}


def level_player(level: Level) -> Player:
    return lambda view: chosen(level, view)


def run(player: Player, seed: str, deals: int) -> list[Weighed]:
    weighed = []
    for number in range(deals):
        deck = random.Random(f"{seed}:{number}").sample(DECK, len(DECK))
        deal = deal_from(deck, (Rules.PM, Rules.GM)[number % 2], number % len(HANDS))
        while deal.phase is not Phase.OVER:
            view = seat_view(deal, deal.turn)
            deal = after_choice(
                deal, player(view) if deal.turn == OWN else chosen(Level.BASIC, view)
            )
        weighed.append(weigh(own_decisions(deal, OWN), judge))
    return weighed


def named(weighed: list[Weighed]) -> Habit | None:
    slips = ((s.habit, s.cost) for deal in weighed for s in deal.lapses if s.habit)
    found = diagnose(slips, len(weighed))
    return found.habit if found else None


def lost(weighed: list[Weighed], *parts: Part) -> float:
    return statistics.fmean(sum(deal.losses[part] for part in parts) for deal in weighed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--level-runs", type=int, default=3)
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--seed", default="fresh")
    options = parser.parse_args()
    by_level: dict[Level, list[Weighed]] = {level: [] for level in Level}
    found, false_alarms, misranked = dict.fromkeys(PLANTED, 0), 0, 0
    for number in range(options.runs):
        seed, started = f"{options.seed}:{number}", time.process_time()
        levels = list(Level) if number < options.level_runs else [Level.STRONG]
        runs = {level: run(level_player(level), seed, options.deals) for level in levels}
        totals = [lost(runs[level], *Part) for level in levels]
        misranked += totals != sorted(totals, reverse=True)
        false_alarms += named(runs[Level.STRONG]) is not None
        habits = {
            habit: named(run(player, seed, options.deals)) for habit, player in PLANTED.items()
        }
        for habit, name in habits.items():
            found[habit] += name is habit
        for level in levels:
            by_level[level] += runs[level]
        figures = " ".join(
            f"{level} {total:.2f}" for level, total in zip(levels, totals, strict=True)
        )
        names = ", ".join(map(str, habits.values()))
        print(
            f"{seed}: {figures}; named {names}; {time.process_time() - started:.0f} s", flush=True
        )
    print(f"{'':8}" + "".join(f"{part:>11}" for part in Part))
    for level, weighed in by_level.items():
        print(f"{level:8}" + "".join(f"{lost(weighed, part):11.2f}" for part in Part))
    for habit, times in found.items():
        print(f"{habit} named in {times} of {options.runs} runs")
    print(f"a habit named for strong in {false_alarms}; the levels misranked in {misranked}")
    if false_alarms or misranked or min(found.values()) < TARGET * options.runs:
        raise SystemExit("A target is missed.")


if __name__ == "__main__":
    main()
