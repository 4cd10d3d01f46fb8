"""A site that release e2b41e7 wrote opens whole, and its tables play on.

The files in tests/cases/e2b41e7 stand for what users have, so never rewrite them. They hold one
site as a database and as a backup. `tables.jsonl` has its tables, one for every stage and phase,
with the moves that end each deal and the totals that the release then gave.
"""

import json

import pytest
import time_machine
from django.urls import reverse

from accounts.models import User
from games import tables
from games.engine import Move, read_record
from games.flow.commands import RefusedError
from games.flow.options import Options
from games.flow.state import Stage
from games.models import Session, Table
from ratings.models import Annulment, Rating
from tests.support.commands import command
from tests.support.tables import click, logged_in, run_out
from tests.upgrades.released import CASES, WAYS, opened

FOLDER = CASES / "e2b41e7"
TABLES = [json.loads(line) for line in (FOLDER / "tables.jsonl").read_text().splitlines()]
FACTS = json.loads((FOLDER / "site.json").read_text())
WRITTEN_AT = max(json.loads(table["state"])["stage_began_at"] for table in TABLES)


@pytest.fixture(params=WAYS)
def old_site(request, transactional_db, settings, tmp_path):
    """The site on the day that it was written, and the traveller who can move its clock."""
    with (
        time_machine.travel(WRITTEN_AT + 60) as traveller,
        opened("e2b41e7", request.param, settings, tmp_path),
    ):
        yield traveller


def test_the_site_is_whole_and_every_deal_is_played_to_its_end(old_site):
    assert_ratings_and_sanctions_hold()
    for pinned in TABLES:
        table = Table.objects.get(code=pinned["code"])
        assert_pages_open(table)
        finish_the_deal(table, pinned, old_site)
    for session in Session.objects.filter(played_deals__gt=0, private=False):
        assert_record_replays(session)
    for user in User.objects.filter(seat__isnull=False):
        click(tables.table_of(user.pk), user, "leave")
    for table in Table.objects.filter(stage=Stage.DEAL):
        while run_out(table, old_site).turn is not None:
            pass
    assert not Session.objects.filter(ended_at=None).exists()
    assert "No differences" in command("recalculate_ratings", "--check", "-v0")


def assert_ratings_and_sanctions_hold():
    ratings = dict(Rating.objects.values_list("user__username", "value"))
    assert ratings.items() >= FACTS["ratings"].items()
    assert "No differences" in command("recalculate_ratings", "--check", "-v0")
    cheat = User.objects.get(username=FACTS["cheat"])
    assert Annulment.objects.get().user == cheat
    assert Annulment.objects.get().refunds()
    with pytest.raises(RefusedError, match="banned"):
        tables.open_table(cheat, Options())


def assert_pages_open(table):
    for user in User.objects.filter(seat__table=table)[:1]:
        assert user.username in logged_in(user).get(table.get_absolute_url()).text


def finish_the_deal(table, pinned, traveller):
    before = json.loads(pinned["state"])
    state = tables.load(table.pk)
    assert (state.stage, state.seq, state.seed) == (before["stage"], before["seq"], before["seed"])
    for seat, move in pinned["rest"]:
        user = User.objects.get(pk=before["seats"][seat]["user_id"])
        state = click(table, user, "move", Move.parse(move))
    if state.stage is not Stage.DEAL:
        assert list(state.tally.totals) == pinned["totals"], pinned["name"]
        return
    # Stand-ins and computer players finish the others.
    while state.turn is not None:
        mover = state.occupant(state.turn)
        if mover.moves_by_itself:
            state = run_out(table, traveller)
        else:
            user = User.objects.get(pk=mover.user_id)
            state = click(table, user, "move", state.deal.legal_moves()[0])
    assert state.tally.played == 1, pinned["name"]


def assert_record_replays(session):
    visitor = logged_in(User.objects.get(username="Anna"))
    assert visitor.get(reverse("ratings:session", args=[session.pk])).status_code == 200
    answer = visitor.get(reverse("ratings:record", args=[session.pk]))
    if session.ended_at:
        assert answer.json()["format"] == 1
        assert len(read_record(answer.json())) == session.deals.exclude(finished_at=None).count()
