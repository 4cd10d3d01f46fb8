"""The ways through a lesson."""

from functools import cache
from itertools import combinations

from games.engine import Phase
from training.course.screens import Screen
from training.course.script import OWN


def legal_choices(screen):
    moves = [move.value for move in screen.deal.legal_moves()]
    if screen.deal.phase is Phase.BURYING:
        return [" ".join(pair) for pair in combinations(moves, 2)]
    return list(screen.bids) if screen.deal.phase is Phase.BIDDING else moves


def branches(screen):
    """Each screen that one tap leads to."""
    if screen.is_last or screen.wrong or screen.forbidden:
        return []
    if not screen.asks:
        return [screen.after(["on"])]
    tapped = screen.deal.hand(OWN) if screen.deal.phase is Phase.PLAYING else legal_choices(screen)
    return [screen.after(choice.split()) for choice in tapped]


@cache
def every_screen(number):
    found = [Screen.first(number)]
    for screen in found:
        found.extend(branches(screen))
    return found


def questions(number):
    return [each for each in every_screen(number) if each.asks and not each.forbidden]


def main_line(number):
    """The screens of a learner who makes no mistake."""
    line = [Screen.first(number)]
    while not line[-1].is_last:
        line.append(next(each for each in branches(line[-1]) if each.at > line[-1].at))
    return line


def choice_between(before, after):
    return after.trail.removeprefix(before.trail).rstrip(".")


def finish(client, number):
    before, last = main_line(number)[-2:]
    choice = choice_between(before, last).split()
    return client.post(f"/learn/{number}/", {"trail": before.trail, "choice": choice})
