import json
from pathlib import Path

import numpy as np
import pytest
from django.core.management import CommandError

from tests.support.commands import command

SOLVED = Path(__file__).parents[2] / "cases" / "solved.jsonl"
GOOD = {"hands": ["QC 9H", "TD KH", "7D AH"], "declarer": 0, "leader": 0}


def changed(**fields):
    return json.dumps(GOOD | fields)


def test_solve_prints_a_value_for_each_line():
    cases = map(json.loads, SOLVED.read_text().splitlines())
    assert command("solve", SOLVED).split() == [str(case["declarer_points"]) for case in cases]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_solve_reads_positions_as_people_write_them(tmp_path, encoding):
    line = changed(hands=[" qc  9h", "10d kh", "7D Ah "], note="ignored")
    (path := tmp_path / "positions").write_bytes(f"\r\n{line}\r\n \r\n{line}".encode(encoding))
    assert command("solve", path) == "13\n13\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "not valid JSON at column 2"),
        ("[" * 100_000, "the JSON is nested too deeply"),
        ("[]", "a position must be a JSON object"),
        (changed(hands=["QC", "QS"]), '"hands" must list three texts'),
        (changed(hands=["QC", "QS", 7]), '"hands" must list three texts'),
        (changed(hands=["QC", "QS", "7C"]), "'7C' is not a card"),
        (changed(hands=["QC", "QS", "qc"]), "QC appears more than once"),
        (changed(hands=["QC", "QS", "QH QD"]), "the hands must be equally long, not 1, 1 and 2"),
        (changed(declarer=None), '"declarer" is missing'),
        (changed(declarer=True), '"declarer" must be 0, 1 or 2'),
        (changed(leader=3), '"leader" must be 0, 1 or 2'),
    ],
    ids=lambda text: text[:40],
)
def test_solve_names_the_line_and_the_cause(tmp_path, line, cause):
    (path := tmp_path / "positions").write_text(f"{changed()}\n\n{line}\n")
    with pytest.raises(CommandError, match=f"line 3: {cause}"):
        command("solve", path)


@pytest.mark.parametrize(("size", "cause"), [(0, "no position"), (11_000_000, "larger than 10 MB")])
def test_solve_refuses_empty_and_huge_files(tmp_path, size, cause):
    (path := tmp_path / "positions").write_text(" " * size)
    with pytest.raises(CommandError, match=cause):
        command("solve", path)


def test_arena_repeats_itself_under_a_seed():
    first, again, other = (
        json.loads(command("arena", "basic", "random", "--deals=30", f"--seed={seed}", "--json"))
        for seed in (1, 1, 2)
    )
    assert first == again
    assert first["points_per_deal"] != other["points_per_deal"]
    assert first["points_per_deal"] > first["standard_error"] > 0


def test_arena_gives_a_player_nothing_against_itself():
    assert command("arena", "basic", "basic", "--deals=9", "--rules=gm", "--seed=1") == (
        "basic against basic (rules GM, deals 9, seed 1):"
        " +0.000 points per deal, standard error 0.000\n"
    )


@pytest.mark.parametrize(
    ("part", "differs"), [("bids", 0), ("burial", 0), ("declaring", 1), ("defending", 1)]
)
def test_arena_swaps_one_part_of_the_game(part, differs):
    """`easy` bids and buries as `basic` does, and plays worse."""
    arguments = ("easy", "basic", "--deals=30", "--seed=1", f"--only={part}", "--json")
    result = json.loads(command("arena", *arguments))
    assert result["player"] == f"easy ({part} only)"
    assert np.sign(result["points_per_deal"]) == -differs


def test_one_deal_has_no_standard_error():
    result = json.loads(command("arena", "strong", "easy", "--deals=1", "--seed=1", "--json"))
    assert (result["deals"], result["standard_error"]) == (1, None)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("basic random --deals 0", "at least 1"),
        ("basic master --deals 1", "invalid choice: 'master'"),
        ("basic random --deals 1 --rules X", "invalid choice: 'X'"),
    ],
)
def test_arena_refuses_bad_arguments(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        command("arena", *arguments.split())
