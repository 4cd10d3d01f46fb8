"""Whatever a desk does, in whatever order, the results stay results."""

import random

import pytest

from tests.tournaments.steps import (
    NAMES,
    desk_step,
    fresh,
    held,
    reseat,
    stored_standings,
    tap,
    type_totals,
    url,
)
from tests.tournaments.test_files import results_of
from tournaments.rules.sheet import playing_seats


def type_any(desk, table, rng):
    points = [rng.randint(-2, 2) * (seat not in table.absent) for seat in range(len(table.players))]
    points[table.present[-1]] -= sum(points)
    cells = [
        "x" if at in table.absent or rng.random() < 0.1 > abs(own) else own
        for at, own in enumerate(points)
    ]
    return type_totals(desk, table, *cells, zoles0=rng.choice(["", 1]))


def act(desk, tournament, rng):
    entrants = list(tournament.entrants.order_by("pk").values_list("pk", flat=True))
    tables = list(tournament.tables.all())
    if not tables or rng.random() < 0.15:
        return desk_step(desk, tournament, rng.choice(["start", "start", "finish", "take_back"]))
    table = rng.choice([one for one in tables if not one.finished] * 5 + tables)
    seat = {"round_number": table.round, "confirmed": "yes"}
    who, size = rng.choice(table.players), max(len(table.present), 3)
    declarer = playing_seats(size, table.deals_played % size)[0]
    status = rng.choice(["playing", "playing", "withdrawn", "disqualified"])
    return rng.choice(
        [
            *[lambda: type_any(desk, table, rng)] * 5,
            *[lambda: tap(desk, table.sheet, "zole won plain", declarer)] * 2,
            lambda: tap(desk, table.sheet, rng.choice(["undo", "end"])),
            lambda: type_totals(desk, table, use_sheet="yes"),
            lambda: reseat(desk, tournament, who, rng.choice(["no_show", "came"]), **seat),
            lambda: reseat(desk, tournament, who, "swap", rng.choice(entrants), **seat),
            lambda: reseat(desk, tournament, rng.choice(entrants), "move", table.number, **seat),
            lambda: desk.post(url("entrant", tournament, rng.choice(entrants)), {"status": status}),
        ]
    )()


def check(tournament, client):
    tables = list(tournament.tables.all())
    seats = [(table.round, pk) for table in tables for pk in table.players]
    assert len(seats) == len(set(seats))
    latest = {pk: table.pk for table in tables for pk in table.players}
    stored = dict(tournament.entrants.exclude(table=None).values_list("pk", "table"))
    assert stored == latest
    for table in tables:
        assert sum(table.points) == 0
        assert len(table.present) >= 3 or not table.finished
        for seat in table.absent if table.finished else ():
            assert (table.points[seat], table.result.big_points[seat]) == (0, 0)
        if table.sheet.entries and not table.typed:
            shown = client.get(table.sheet.get_absolute_url()).context["seats"]
            assert [one["total"] for one in shown] == [table.points[at] for at in table.present]
    is_playing = any(t.round == fresh(tournament).round and not t.finished for t in tables)
    assert fresh(tournament).stage in ("finished", "planned", "playing" if is_playing else "break")


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
def test_any_day_at_the_desk(desk, client, lot, seed):
    rng = random.Random(seed)
    tournament = held(desk, NAMES[: 9 + seed % 5])
    for _step in range(70):
        assert act(desk, tournament, rng).status_code < 400
        check(tournament, client)
    in_file = results_of(client.get(url("results_file", tournament)).content).standings()
    standings = stored_standings(tournament)
    assert in_file
    for line in in_file:
        assert standings[line.player] == (line.place, line.big_points, line.points)
