import random
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import Contract, Rules, outcome, read_record
from games.engine.rules import USUAL_MAZA_ZOLE, Margin
from tests.support.cards import CASES
from tests.tournaments.steps import by_the_book
from tournaments.rules.big_points import big_points
from tournaments.rules.prizes import by_category, by_team, most_zoles
from tournaments.rules.seating import Leftover, keep_apart, seat, seat_online, table_sizes
from tournaments.rules.sheet import ScoreSheet, SheetEntry
from tournaments.rules.standings import PARTS, Standing, TableResult, standings

THIRD = Fraction(1, 3)
PASSED = SheetEntry(Contract.PASSED)


@pytest.mark.parametrize(
    ("points", "unranked", "expected"),
    [
        ([-9, 12, 1, -4], [], [0, 6, 4, 2]),
        ([2, -1, -1], [], [6, 3, 3]),
        ([0, 0, 0], [], [4, 4, 4]),
        ([3, -1, -1, -1], [], [6, 2, 2, 2]),
        ([2, 2, 2, -6], [], [4, 4, 4, 0]),
        ([5, 5, -5, -5], [], [5, 5, 1, 1]),
        ([0, 0, 0, 0], [], [2, 2, 2, 2]),
        ([8, 4, 0, -4, -8], [], [6, 4, 2, 1, 0]),
        ([4, 1, 1, 1, -7], [], [6, 7 * THIRD, 7 * THIRD, 7 * THIRD, 0]),
        ([1, 1, 1, 1, -4], [], [3.25] * 4 + [0]),
        ([9, 1, -4, -6], [0], [0, 6, 4, 2]),
        ([0, 0, 0, 0], [1], [4, 0, 4, 4]),
        ([20, 0, -8, -12], [1], [6, 0, 4, 2]),
        ([20, 0, 1, -8, -13], [1], [6, 0, 4, 2, 0]),
    ],
)
def test_big_points(points, unranked, expected):
    assert big_points(points, unranked) == expected


def test_every_company_is_seated_at_as_many_fours_as_can_be():
    assert [table_sizes(n) for n in (2, 5, 6, 13)] == [[], [5], [3, 3], [4, 3, 3, 3]]
    assert seat_online("abcde") == [["a", "b", "c"], ["d", "e", None]]
    for count in set(range(3, 201)) - {5}:
        tables = seat(range(count))
        fours = max(n for n in range(count // 4 + 1) if (count - 4 * n) % 3 == 0)
        assert [len(table) for table in tables] == [4] * fours + [3] * ((count - 4 * fours) // 3)
        assert [player for table in tables for player in table] == list(range(count))
        assert seat_online(range(count)) == tables


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.integers(3, 200), st.integers(1, 7), st.sampled_from([1, 40]), st.integers(0, 1000))
def test_any_tournament_has_the_standings_of_the_rule_book(count, rounds, spread, seed):
    rng, order, results = random.Random(seed), list(range(count)), []
    merits = dict.fromkeys(order, (0, 0))
    for number in range(1, rounds + 1):
        for players in seat([player for player in order if rng.random() < 0.95]):
            points = [rng.randint(-spread, spread) for _ in players[1:]]
            points.append(-sum(points))
            results.append(TableResult(number, players, points))
            for player, own in zip(players, points, strict=True):
                big, small = merits[player]
                merits[player] = big + by_the_book(own, points, len(points)), small + own
        lines = standings(range(count), results)
        order = [line.player for line in lines]
    assert {line.player: (line.big_points, line.points) for line in lines} == merits
    played = {player for result in results for player in result.players}
    assert set(order[: len(played)]) == played
    order, ranked = order[: len(played)], sorted((merits[one] for one in played), reverse=True)
    assert [merits[player] for player in order] == ranked
    places = [ranked.index(merit) + 1 for merit in ranked]
    assert [line.place for line in lines] == places + [len(played) + 1] * (count - len(played))
    assert standings(range(count), rng.sample(results, len(results))) == lines


@pytest.mark.parametrize("case", [c for c in CASES if "result" in c], ids=lambda c: c["name"])
def test_a_sheet_scores_a_pinned_case_as_its_cards_do(case):
    deals = [recorded.deal for recorded in read_record(case["record"])]
    sheet = ScoreSheet(deals[0].lineup.size, deals[0].rules, deals[0].maza_zole)
    size, first_dealer = sheet.size, deals[0].forehand_seat - 1

    def from_the_dealer(values):
        """A sheet's first seat deals first."""
        return [values[(first_dealer + seat) % size] for seat in range(size)]

    for ended in map(outcome, deals):
        scores = from_the_dealer(ended.scores)
        losers = tuple(seat for seat, own in enumerate(scores) if own < 0)
        named = losers if ended.declarer is None else ((ended.declarer - first_dealer) % size,)
        entry = SheetEntry(ended.contract, named, bool(ended.won), ended.margin)
        if ended.contract == "rondo":
            marks = "".join("L" if own < 0 else str(own) for own in scores)
            odd = tuple(seat for seat in losers if scores[seat] < max(scores[s] for s in losers))
            entry = SheetEntry(ended.contract, losers, marks=marks, odd=odd)
            assert sheet.allows(entry)
        sheet = sheet.after(entry)
    expected = case["result"]
    lines = [from_the_dealer(deal["scores"]) for deal in expected["deals"]]
    assert [list(line.scores) for line in sheet.lines] == lines
    assert list(sheet.tally.final_totals) == from_the_dealer(expected["totals"])


def test_at_five_seats_two_sit_out_and_both_pay():
    sheet = ScoreSheet(5, Rules.PM, USUAL_MAZA_ZOLE)
    assert (sheet.dealer, set(sheet.lineup.playing)) == (0, {1, 3, 4})
    assert not sheet.allows(SheetEntry(Contract.LIELAIS, (2,), won=True))
    sheet = sheet.after(
        PASSED,
        SheetEntry(Contract.LIELAIS, (2,), won=True),
        SheetEntry(Contract.LIELAIS, (3,), won=False),
        SheetEntry(Contract.LIELAIS, (4,), won=True),
        SheetEntry(Contract.LIELAIS, (0,), won=True),
    )
    assert [list(line.scores) for line in sheet.lines[1:]] == [
        [-2, -2, 8, -2, -2],
        [2, 2, 2, -8, 2],
        [-2, -2, -2, -2, 8],
        [9, -1, -1, -6, -1],
    ]
    assert (sheet.dealer, bool(sheet.tally.pules)) == (0, False)


def test_a_penalty_pule_is_no_deal_and_is_settled_at_the_end():
    sheet = ScoreSheet(4, Rules.PM, USUAL_MAZA_ZOLE).after(SheetEntry(None, (0,)))
    assert (sheet.dealer, sheet.tally.deals) == (0, 0)
    assert list(sheet.tally.final_totals) == [-3, 1, 1, 1]


@pytest.mark.parametrize(
    ("rules", "entry"),
    [
        ("P", SheetEntry(Contract.MAZA_ZOLE, (1,))),
        ("PM", SheetEntry(Contract.MAZA_ZOLE, (1,), margin=Margin.JANI)),
        ("PM", SheetEntry(Contract.GALDS, (1,))),
        ("PM", SheetEntry(Contract.ZOLE, (0,))),
        ("PM", SheetEntry(Contract.ZOLE)),
        ("PM", SheetEntry(None, (4,))),
        ("GM", PASSED),
        ("GM", SheetEntry(Contract.GALDS, (1, 1))),
        ("GM", SheetEntry(Contract.GALDS, (1, 2, 3))),
    ],
)
def test_a_sheet_refuses_what_cannot_happen(rules, entry):
    assert not ScoreSheet(4, Rules(rules), USUAL_MAZA_ZOLE).allows(entry)


def test_fives_seat_all_but_four_companies():
    assert table_sizes(18, Leftover.FIVES) == [4, 4, 5, 5]
    for count in range(3, 201):
        sizes = table_sizes(count, Leftover.FIVES)
        assert sum(sizes) == count
        if count in (3, 6, 7, 11):
            assert sizes == table_sizes(count)
        else:
            assert sizes == [4] * (len(sizes) - count % 4) + [5] * (count % 4)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.integers(3, 80), st.integers(1, 20), st.sampled_from(Leftover), st.randoms())
def test_team_mates_are_spread_as_far_as_the_tables_allow(count, team_count, leftover, rng):
    teams = {player: "T" * rng.randint(0, team_count) for player in range(count)}
    plain = seat(range(count), leftover)
    tables = keep_apart(plain, teams)
    assert list(map(len, tables)) == list(map(len, plain))
    assert sorted(player for table in tables for player in table) == list(range(count))
    for team, size in Counter(teams.values()).items():
        most = max(sum(teams[player] == team for player in table) for table in tables)
        assert not team or most == -(-size // len(tables)) or size > 3 * len(tables)
    assert keep_apart(tables, teams) == tables


def test_the_lower_placed_team_mate_goes_to_the_next_table():
    assert keep_apart(seat("abcdefghijkl"), {"a": "T", "b": "T"}) == [
        [*"aecd"],
        [*"bfgh"],
        [*"ijkl"],
    ]


def test_four_teams_on_107_are_parted_by_game_points():
    points = {"A": 310, "B": 425, "C": 198, "D": 310}
    lines = [
        Standing(f"{team}{at}", parts=big * PARTS, points=total * (at == 0), has_played=True)
        for team, total in points.items()
        for at, big in enumerate((26, 25, 28, 28))
    ]
    totals = (one.total for one in by_team(lines, {line.player: line.player[0] for line in lines}))
    assert [(one.place, one.player, one.big_points) for one in totals] == [
        (1, "B", 107),
        (2, "A", 107),
        (2, "D", 107),
        (4, "C", 107),
    ]


def test_side_prizes_have_places_of_their_own():
    result = TableResult(1, "abcd", [9, 2, -3, -8], zoles=[1, 0, 2, 2])
    lines = standings("abcde", [result])
    [seniors] = by_category(lines, dict.fromkeys("bde", ("Seniori",))).values()
    assert [(line.place, line.player) for line in seniors] == [(1, "b"), (2, "d")]
    assert [(line.place, line.player) for line in most_zoles(lines)] == [
        (1, "c"),
        (1, "d"),
        (3, "a"),
    ]
    assert [line.place for line in lines] == [1, 2, 3, 4, 5]
