import pytest

from tests.support.commands import command
from tests.tournaments.steps import NAMES, desk_step, held, stored_standings, tap, type_totals, url
from tournaments.models import Change


@pytest.mark.django_db(transaction=True)
def test_a_tournament_goes_back_to_the_second_release_and_comes_forward_whole(desk, client):
    desk_step(desk, tournament := held(desk, NAMES[:7]), "start")
    kept, typed = tournament.tables.all()
    for seat in (1, 2):
        tap(client, kept.sheet, "zole won plain", seat)
    type_totals(desk, typed, 4, 1, -5)

    def everything():
        tables = tournament.tables.values("players", "points", "zoles", "sheet__entries")
        return (
            stored_standings(tournament),
            list(tables),
            list(Change.objects.order_by("pk").values()),
        )

    before = everything()
    assert before[1][0]["zoles"] == [0, 1, 1, 0]
    try:
        command("migrate", "tournaments", "0002", verbosity=0)
    finally:
        command("migrate", verbosity=0)
    assert everything() == before
    assert len(desk.get(url("desk", tournament)).context["log"]) == 2
