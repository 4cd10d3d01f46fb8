"""Stored states that are damaged, and the shape of a sound one."""

import hashlib
import json
import random
import time
from contextlib import suppress

import msgspec
import pytest
import time_machine
from django.db import transaction
from django.utils import timezone
from websockets import ConnectionClosed

from accounts.own_data import delete_account
from games import tables
from games.flow.commands import RefusedError
from games.flow.state import TableState
from games.models import Incident, Seat, Session, Table
from games.tables import absence, clock, outages
from games.tables.state_upgrades import FORMAT
from ratings import ledger
from realtime.consumers import CLOSE_RELOAD
from realtime.models import Server
from tests.support.commands import command
from tests.support.servers import eventually
from tests.support.tables import (
    click,
    deal_again,
    logged_in,
    make_user,
    moves_of,
    pinned_deal,
    play,
    run_out,
    seated,
)
from tests.support.visitors import Visitor
from zolesite.operations.status import site_status

DEAL = pinned_deal("zole ends with 91")
MOVES = moves_of(DEAL)
# The shape of each format's state. A change to the shape needs a new upgrader and a new line.
SHAPES = {2: "1392155f000e", 3: "cf9bc6973afc", 4: "64e00017eef8"}


@pytest.fixture(scope="module")
def server_options():
    return {"METRICS_TOKEN": "token"}


@pytest.fixture
def table(users):
    """In its second deal."""
    table = seated(users, DEAL)
    play(table, users, MOVES)
    deal_again(table, users, DEAL)
    play(table, users, MOVES[:5])
    return table


def stored(table):
    return Table.objects.get(pk=table.pk).state


def store(table, text, **columns):
    Table.objects.filter(pk=table.pk).update(state=text, **columns)


def damage(table):
    store(table, stored(table).replace('"pace":"normal"', '"pace":"blitz"'))


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.until(lambda: False)
    return closed.value.rcvd.code


def test_the_states_shape_changes_only_with_its_format():
    def shape(value):
        if isinstance(value, dict):
            return {k: shape(v) for k, v in value.items() if k not in ("description", "default")}
        return value

    schema = json.dumps(shape(msgspec.json.schema(TableState)), sort_keys=True)
    assert hashlib.sha256(schema.encode()).hexdigest()[:12] == SHAPES[FORMAT]


@pytest.mark.parametrize(
    "stumble",
    [
        lambda table, user: outages.restart_clocks(),
        lambda table, user: tables.load(table.pk),
        lambda table, user: absence.unseat_the_absent(),
        lambda table, user: tables.unseat(user.pk),
        lambda table, user: logged_in(make_user("Marta")).get("/lobby/"),
        lambda table, user: logged_in(user).get("/rules/"),
        lambda table, user: logged_in(user).get(table.get_absolute_url()),
    ],
    ids=["restart", "read", "absence", "ban", "lobby", "banner", "page"],
)
def test_whatever_meets_an_unreadable_table_sets_it_aside_once(
    table, users, stumble, caplog, django_capture_on_commit_callbacks
):
    damage(table)
    text = stored(table)
    with time_machine.travel(time.time() + 60), django_capture_on_commit_callbacks(execute=True):
        stumble(table, users[0])
        assert Table.objects.get().unreadable_state == text
        outages.restart_clocks()
        page = logged_in(users[0]).get(table.get_absolute_url(), follow=True)
    assert "slēgts mūsu kļūdas dēļ" in page.text
    [logged] = [line for line in caplog.messages if table.code in line]
    assert "blitz" in logged
    assert site_status()["tables_set_aside"] == [table.code]
    assert not Seat.objects.exists()
    assert not Incident.objects.exists()
    assert [each.points for each in Session.objects.get().participants.all()] == [-6, 12, -6]
    assert ledger.rating_of(users[1].pk).value == 1_506_000
    assert "No differences" in command("recalculate_ratings", "--check", "-v0")


def test_what_is_kept_of_an_unreadable_table_goes_with_a_players_account(table, users):
    damage(table)
    tables.load(table.pk)
    delete_account(users[0].pk)
    assert "Anna" not in str(Table.objects.values().get())


def leaves(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*path, key))


@pytest.mark.slow
def test_no_damage_to_one_value_breaks_a_page_or_the_clock(table, users):
    whole, rng, client, fates = stored(table), random.Random(1), logged_in(users[0]), set()
    paths = [path for path in leaves(json.loads(whole)) if path]
    for *way, last in rng.sample(paths, 80):
        data = holder = json.loads(whole)
        for key in way:
            holder = holder[key]
        holder[last] = rng.choice([None, -1, 7, "QC", [], 1e300])
        with transaction.atomic(), time_machine.travel(time.time()) as traveller:
            store(table, json.dumps(data))
            try:
                with suppress(RefusedError):
                    run_out(table, traveller)
            except clock.CONTRADICTIONS as error:
                # As a server's clock does.
                clock.give_up(table.pk, Table.objects.get().version, repr(error))
            assert client.get(table.get_absolute_url(), follow=True).status_code == 200
            fates.add(Table.objects.get().set_aside_at is None)
            transaction.set_rollback(True)
    assert fates == {True, False}


def test_a_server_starts_and_keeps_time_beside_an_unreadable_table(table, server):
    other = seated([make_user(nick) for nick in ("Marta", "Ģirts", "Zane")], pace="fast")
    server.stop()
    # Or a quick start would take the killed process for one that is still serving.
    Server.objects.all().delete()
    damage(table)
    stopped_at = tables.load(other.pk).deal
    server.start()
    eventually(lambda: tables.load(other.pk).deal != stopped_at)
    monitor = Visitor(server.url)
    metrics = monitor.open("/metrics", headers={"Authorization": "Bearer token"}).text
    assert "zole_tables_set_aside 1.0" in metrics
    assert server.log.count(table.code) == 1
    assert table.code in command("status")


def test_a_state_that_contradicts_its_move_log_is_set_aside_by_the_clock(table, server):
    data = json.loads(stored(table))
    data["state"]["deal"]["plays"], data["state"]["due_at"] = [], 0
    store(table, json.dumps(data), due_at=timezone.now())
    eventually(lambda: Table.objects.get().set_aside_at)
    assert not Incident.objects.exists()


def test_a_quitter_still_forfeits_at_a_table_that_is_set_aside(table, users):
    click(table, users[1], "quit")
    damage(table)
    tables.load(table.pk)
    assert ledger.rating_of(users[1].pk).value == 1_500_000


def test_an_open_page_is_reloaded_when_its_table_is_set_aside(table, users, watch):
    socket = watch(table, users[0])
    damage(table)
    tables.load(table.pk)
    assert close_code(socket) == CLOSE_RELOAD
