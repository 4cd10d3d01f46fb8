import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import Contract, Rules, outcome, read_record
from games.engine.rules import USUAL_MAZA_ZOLE, Margin
from tests.support.cards import CASES
from tests.tournaments.steps import by_the_book
from tournaments.rules.big_points import big_points
from tournaments.rules.seating import seat, seat_online, table_sizes
from tournaments.rules.sheet import Entry, ScoreSheet
from tournaments.rules.standings import TableResult, standings

THIRD = Fraction(1, 3)
PASSED = Entry(Contract.PASSED)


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
    ranked = sorted(merits.values(), reverse=True)
    assert [merits[player] for player in order] == ranked
    assert [line.place for line in lines] == [ranked.index(merit) + 1 for merit in ranked]
    assert standings(range(count), rng.sample(results, len(results))) == lines


@pytest.mark.parametrize("case", [c for c in CASES if "result" in c], ids=lambda c: c["name"])
def test_a_sheet_scores_a_pinned_case_as_its_cards_do(case):
    deals = [recorded.deal for recorded in read_record(case["record"])]
    sheet = ScoreSheet(deals[0].lineup.size, deals[0].rules, deals[0].maza_zole)
    for ended in map(outcome, deals):
        losers = tuple(seat for seat, own in enumerate(ended.scores) if own < 0)
        named = losers if ended.declarer is None else (ended.declarer,)
        sheet = sheet.after(Entry(ended.contract, named, bool(ended.won), ended.margin))
    expected = case["result"]
    assert [list(line.scores) for line in sheet.lines] == [d["scores"] for d in expected["deals"]]
    assert list(sheet.tally.final_totals) == expected["totals"]


def test_at_five_seats_two_sit_out_and_both_pay():
    sheet = ScoreSheet(5, Rules.PM, USUAL_MAZA_ZOLE)
    assert (sheet.dealer, set(sheet.lineup.playing)) == (0, {1, 3, 4})
    assert not sheet.allows(Entry(Contract.LIELAIS, (2,), won=True))
    sheet = sheet.after(
        PASSED,
        Entry(Contract.LIELAIS, (2,), won=True),
        Entry(Contract.LIELAIS, (3,), won=False),
        Entry(Contract.LIELAIS, (4,), won=True),
        Entry(Contract.LIELAIS, (0,), won=True),
    )
    assert [list(line.scores) for line in sheet.lines[1:]] == [
        [-2, -2, 8, -2, -2],
        [2, 2, 2, -8, 2],
        [-2, -2, -2, -2, 8],
        [9, -1, -1, -6, -1],
    ]
    assert (sheet.dealer, bool(sheet.tally.pules)) == (0, False)


def test_a_penalty_pule_is_no_deal_and_is_settled_at_the_end():
    sheet = ScoreSheet(4, Rules.PM, USUAL_MAZA_ZOLE).after(Entry(None, (0,)))
    assert (sheet.dealer, sheet.tally.deals) == (0, 0)
    assert list(sheet.tally.final_totals) == [-3, 1, 1, 1]


@pytest.mark.parametrize(
    ("rules", "entry"),
    [
        ("P", Entry(Contract.MAZA_ZOLE, (1,))),
        ("PM", Entry(Contract.MAZA_ZOLE, (1,), margin=Margin.JANI)),
        ("PM", Entry(Contract.GALDS, (1,))),
        ("PM", Entry(Contract.ZOLE, (0,))),
        ("PM", Entry(Contract.ZOLE)),
        ("PM", Entry(None, (4,))),
        ("GM", PASSED),
        ("GM", Entry(Contract.GALDS, (1, 1))),
        ("GM", Entry(Contract.GALDS, (1, 2, 3))),
    ],
)
def test_a_sheet_refuses_what_cannot_happen(rules, entry):
    assert not ScoreSheet(4, Rules(rules), USUAL_MAZA_ZOLE).allows(entry)
