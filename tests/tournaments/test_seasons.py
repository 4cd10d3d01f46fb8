"""The three ways of counting a season, and `manage.py season`."""

import json
import random
from fractions import Fraction
from itertools import combinations

import pytest
from django.core.management import CommandError

from tests.support.commands import command
from tournaments.rules.seasons import (
    Counting,
    Finish,
    Way,
    finishes,
    placed,
    season_table,
    team_finishes,
)
from tournaments.rules.seating import seat
from tournaments.rules.standings import PARTS, TableResult, standings

SEASONS = 150


def random_stage(rng, everyone):
    """Short and low-scoring, so that there are many ties."""
    came, tables = rng.sample(everyone, rng.randint(3, len(everyone))), []
    for number in range(rng.randint(1, 2)):
        for players in seat(rng.sample(came, len(came))):
            points = [rng.randint(-1, 1) for _ in players[1:]]
            tables.append(TableResult(number + 1, players, [-sum(points), *points]))
    return finishes(standings(came, tables))


def random_seasons(way):
    for seed in range(SEASONS):
        rng = random.Random(f"{way} {seed}")
        everyone = list(range(rng.randint(3, 12)))
        stages = [random_stage(rng, everyone) for _ in range(rng.randint(1, 6))]
        points = sorted((rng.randint(0, 25) for _ in range(rng.randint(1, 8))), reverse=True)
        yield rng, stages, Counting(way, rng.choice([None, *range(1, 8)]), tuple(points))


def by_the_book(stages, counting):
    """Tries every choice of stages, with none of the season's own code."""
    way, best, prizes = counting
    merits = {}
    for player in {player for stage in stages for player in stage}:
        own = []
        for stage in stages:
            if finish := stage.get(player):
                tied = sum(other.place == finish.place for other in stage.values())
                shares = [*prizes, *[0] * 20][finish.place - 1 :][:tied]
                worth = {
                    Way.BIG_POINTS: Fraction(finish.parts, PARTS),
                    Way.PLACE: -finish.place,
                    Way.PLACE_POINTS: Fraction(sum(shares), tied),
                }
                own.append((worth[way], finish.points))
            elif way is Way.PLACE:
                own.append((-max(map(len, stages)) - 1, 0))
        choices = combinations(own, min(best or len(own), len(own)))
        total, points = max(tuple(map(sum, zip(*some, strict=True))) for some in choices)
        wins = sum(player in stage and stage[player].place == 1 for stage in stages)
        merits[player] = total, wins * (way is not Way.BIG_POINTS), points
    return {
        player: (1 + sum(other > own for other in merits.values()), abs(own[0]), own[2])
        for player, own in merits.items()
    }


def summary(lines):
    return {line.player: (line.place, line.total, line.points) for line in lines}


@pytest.mark.parametrize("way", Way)
def test_the_table_equals_a_search_of_every_choice_in_any_order_of_stages(way):
    shared = 0
    for rng, stages, counting in random_seasons(way):
        lines = season_table(stages, counting)
        assert summary(lines) == by_the_book(stages, counting)
        assert summary(season_table(rng.sample(stages, len(stages)), counting)) == summary(lines)
        assert [line.place for line in lines] == sorted(line.place for line in lines)
        shared += len({line.place for line in lines}) < len(lines)
    assert shared > SEASONS / 10


@pytest.mark.parametrize("way", Way)
def test_what_is_not_struck_out_adds_up_and_is_the_best(way):
    sign = -1 if way is Way.PLACE else 1
    for _rng, stages, counting in random_seasons(way):
        for line in season_table(stages, counting):
            marks = [mark for mark in line.marks if mark.worth is not None]
            kept = [sign * mark.worth for mark in marks if mark.counts]
            assert (sum(kept), len(kept)) == (sign * line.total, len(marks[: counting.best]))
            assert all(sign * mark.worth <= min(kept) for mark in marks if not mark.counts)
            assert [mark.finish for mark in line.marks] == [one.get(line.player) for one in stages]


@pytest.mark.parametrize("way", [Way.BIG_POINTS, Way.PLACE_POINTS])
def test_one_more_stage_lowers_nobodys_total(way):
    for _rng, stages, counting in random_seasons(way):
        after = summary(season_table(stages, counting))
        assert all(one.total <= after[one.player][1] for one in season_table(stages[:-1], counting))


def test_shared_places_neither_make_nor_lose_points():
    for _rng, stages, counting in random_seasons(Way.PLACE_POINTS):
        given = sum(line.total for line in season_table(stages, counting._replace(best=None)))
        assert given == sum(sum(counting.place_points[: len(stage)]) for stage in stages)


@pytest.mark.parametrize("way", Way)
def test_a_category_keeps_its_members_order(way):
    for rng, stages, counting in random_seasons(way):
        lines = season_table(stages, counting)
        members, overall = rng.sample(lines, 3), summary(lines)
        for line in placed(members, way):
            assert line.place == 1 + sum(one.place < overall[line.player][0] for one in members)
        assert summary(lines) == overall


def test_teams_are_placed_in_each_stage():
    stage = {"a": Finish(1, 360, 9), "b": Finish(2, 240, 1), "c": Finish(3, 120, -4)}
    stage["alone"] = Finish(4, 0, -6)
    assert team_finishes(stage, {"a": "Ogre", "b": "Cēsis", "c": "Cēsis"}) == {
        "Ogre": Finish(1, 360, 9),
        "Cēsis": Finish(2, 360, -3),
    }


@pytest.fixture
def season(tmp_path):
    def season(*stages, options=""):
        paths = [tmp_path / f"{number}.csv" for number in range(1, len(stages) + 1)]
        for path, rows in zip(paths, stages, strict=True):
            path.write_text(
                "round,table,player,points,town\n" + "".join(f"1,1,{r}\n" for r in rows)
            )
        printed = command("season", *map(str, paths), *options.split())
        if "--json" not in options:
            return printed
        return [tuple(row.values()) for row in json.loads(printed)["standings"]]

    return season


STAGES = (
    ["Anna,9", "Jānis,1", "Līga,-4", "Māris,-6"],
    ["JĀNIS,5", "Līga,5", "Anna,-10"],
    ["Māris,8", "Anna,2", "Jānis,-10"],
)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", [("Anna", 12, 1), ("Jānis", 11, -4), ("Līga", 7, 1), ("Māris", 6, 2)]),
        ("--best 2", [("Anna", 10, 11), ("Jānis", 9, 6), ("Līga", 7, 1), ("Māris", 6, 2)]),
        ("--by place", [("Anna", 6, 1), ("Jānis", 6, -4), ("Līga", 9, 1), ("Māris", 10, 2)]),
        (
            "--best 1 --by place --place-points 25,20,18",
            [("Anna", 25, 9), ("Māris", 25, 8), ("Jānis", 22.5, 5), ("Līga", 22.5, 5)],
        ),
    ],
)
def test_the_command_ranks_files_with_no_database(season, options, expected):
    rows = season(*STAGES, options=f"{options} --json")
    assert [row[1:] for row in rows] == expected
    assert [row[0] for row in rows] == [1, 2, 3, 3 if "points" in options else 4]


def test_the_command_brackets_dropped_stages(season):
    assert season(*STAGES, options="--best 2").splitlines()[1].split() == (
        ["1", "Anna", "10", "+11", "6", "(2)", "4"]
    )


def test_namesakes_stay_apart_from_stage_to_stage(season):
    first, second = (
        ["Anna,6,Ogre", "Anna,0,Cēsis", "Līga,-6"],
        ["Anna,1,Cēsis", "Līga,0", "Ilze,-1"],
    )
    assert [row[1:3] for row in season(first, second, options="--json")][:3] == [
        ("Anna (Cēsis)", 10),
        ("Anna (Ogre)", 6),
        ("Līga", 6),
    ]
    with pytest.raises(CommandError, match=r"2\.csv: Line 2: is Anna the same as Anna \(Ogre\)"):
        season(first, ["Anna,1", "Līga,0", "Ilze,-1"])


@pytest.mark.parametrize(
    ("last", "options", "cause"),
    [
        (
            ["Anna,1", "Līga,0", "Ilze,0"],
            "",
            r"2\.csv: Line 2: the points at table 1 .* not to zero",
        ),
        (["Janis,1", "Līga,0", "Ilze,-1"], "", "is Janis the same as Jānis in an earlier file"),
        (STAGES[1], "--best 0", "from 1 up"),
        (STAGES[1], "--place-points 25,x", "whole numbers"),
        (STAGES[1], "--place-points 18,20,25", "Begin with first place"),
        (STAGES[1], "--by big_points --place-points 3,2", "go by place"),
    ],
)
def test_the_command_names_what_is_wrong(season, last, options, cause):
    with pytest.raises(CommandError, match=cause):
        season(STAGES[0], last, options=options)
