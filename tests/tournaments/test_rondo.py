"""Rondo on a score sheet, and in an online tournament."""

import random

import pytest
from django.urls import reverse

from games import tables
from games.engine import DECK, Action, Move, Rules, deal_from, outcome
from games.engine.scoring import rondo_pay
from games.engine.seats import Lineup
from tests.tournaments import steps
from tests.tournaments.steps import NAMES, tap
from tournaments.models import Sheet, Tournament
from tournaments.rules import rondo, seating


def sheet_for(client, size):
    """The first seat deals. At five the third sits out too."""
    form = {f"name{seat}": name for seat, name in enumerate(NAMES[:size])}
    client.post(reverse("tournaments:new_sheet"), form | {"rules": "R", "stakes": "5-6"})
    return Sheet.objects.get()


def totals(page):
    return [seat["total"] for seat in page.context["seats"]]


@pytest.mark.parametrize(
    ("size", "what", "scores", "pules"),
    [
        (4, "rondo 3L21", [3, -6, 2, 1], 2),
        (4, "rondo L122", [-5, 1, 2, 2], 2),
        (4, "rondo 2LL1 2", [2, -1, -2, 1], 2),
        (4, "rondo 2LLL 1 3", [2, -1, 0, -1], 2),
        (4, "rondo LLLL", [0, 0, 0, 0], 2),
        (5, "rondo 3L-21", [3, -9, 3, 2, 1], 2),
        (5, "rondo L1-22", [-3, 1, -2, 2, 2], 2),
        (5, "rondo LL-21 0", [-1, -1, -1, 2, 1], 2),
        (3, "rondo 3L1", [3, -4, 1], 1),
        (4, "maza_zole won plain", [-6, 18, -6, -6], 0),
    ],
)
def test_a_sheet_scores_it(client, db, size, what, scores, pules):
    page = tap(client, sheet_for(client, size), what, 1)
    assert (totals(page), page.context["common_pules"]) == (scores, pules)


@pytest.mark.parametrize(
    ("size", "what", "losers"),
    [(5, "rondo L1-22", [0, 2]), (5, "rondo 3L-21", [1]), (4, "rondo L122", [0])],
)
def test_its_line_names_all_who_lost(client, db, size, what, losers):
    (line,) = tap(client, sheet_for(client, size), what, 1).context["lines"]
    assert line["text"].partition(":")[0] == ", ".join(NAMES[seat] for seat in losers)


@pytest.mark.parametrize(
    "what",
    [
        *("rondo 1L11", "rondo L333", "rondo 2222", "rondo 3L2", "rondo 3L2x", "rondo 3LLL 1"),
        *("rondo 2LL1", "rondo 2LL1 0", "rondo 2LLL 1 1", "passed", "rondo lost plain"),
    ],
)
def test_and_refuses_what_cannot_have_happened(client, db, what):
    assert tap(client, sheet_for(client, 4), what, 1).context["problem"]
    assert Sheet.objects.get().entries == []


def test_whatever_the_cards_can_bring_is_taken_and_scored_as_online():
    rng, lineup = random.Random(1), Lineup.led_by(0, 4)
    for _ in range(400):
        deal = deal_from(rng.sample(DECK, len(DECK)), Rules.R, 0, seats=4)
        while deal.turn is not None:
            move = rng.choice(deal.legal_moves()) if deal.contract else Move(Action.BID, "pass")
            deal = deal.after(deal.turn, move)
        result = outcome(deal)
        marks = "".join(
            "L" if points == max(result.trick_points) else str(rondo_pay(tricks > 0, points))
            for tricks, points in zip(result.tricks, result.trick_points, strict=True)
        )
        earliest = [seat for seat in range(4) if marks[seat] == "L"][: rondo.patterns(4)[marks]]
        assert rondo.scores(marks, earliest, lineup, 3) == result.scores


@pytest.mark.parametrize(
    ("entrants", "people"), [(2, []), (3, [3]), (4, [4]), (5, [3, 2]), (6, [4, 2]), (9, [4, 3, 2])]
)
def test_computer_players_fill_the_last_table_and_nobody_sits_alone(entrants, people):
    seats = seating.seat_in_fours(range(1, entrants + 1))
    assert [sum(map(bool, table)) for table in seats] == people
    assert all(len(table) == 4 for table in seats)
    assert [player for table in seats for player in table if player] == [*range(1, sum(people) + 1)]


def test_other_stakes_are_not_passed_on_to_its_tables():
    stakes = [Tournament(rules=rules, stakes="6-7").maza_zole for rules in ("R", "PM")]
    assert stakes == [(5, 6), (6, 7)]


def test_an_online_tournament_plays_it(traveller, lot):
    users = steps.members(6)
    tournament, *games = steps.begun(users, traveller, rules="R", rounds=1, deals=4)
    assert [len(tables.load(game.pk).people) for game in games] == [4, 2]
    steps.play_round(tournament, users, traveller)
    assert steps.fresh(tournament).stage == Tournament.Stage.FINISHED
    assert steps.stored_standings(tournament) == steps.recount(tournament)
