"""The short way of drawing a move shows what the whole board would."""

import asyncio
import random
from contextlib import suppress

import pytest

from games import tables
from games.board import board
from games.board.perspective import perspective
from games.board.redrawing import Drawing
from games.bots import basic, pool
from games.consumers.table import TableConsumer
from games.engine import Rules
from games.flow.advance import advance
from games.flow.commands import Intent, RefusedError, Request, Sit, Timeout
from games.flow.options import Help, Options, Plan
from games.flow.state import Occupant, Stage, TableState
from games.flow.timing import Timing
from realtime import release
from realtime.database import in_database
from realtime.viewers import Viewer
from tests.support.tables import (
    click,
    options_for,
    outside_playwright,
    pinned_deal,
    session_key,
)

TIMING = Timing()
STEPS = 250
SPECTATOR = 9


def next_command(state, rng):
    chance, someone = rng.random(), rng.choice(state.people).user_id
    if chance < 0.05:
        return Request(someone, state.seq, rng.choice([Intent.BACK, Intent.QUICK]))
    if chance < 0.06:
        return Sit(Occupant("Newcomer", SPECTATOR))
    if state.turn is None:
        return Request(someone, state.seq, Intent.READY if state.is_full else Intent.ADD_COMPUTERS)
    moves, mover = state.deal.legal_moves(), state.occupant(state.turn)
    move = moves[0] if rng.random() < 0.5 else rng.choice(moves)
    if mover.moves_by_itself or chance < 0.08:
        return Timeout(state.seq, (move,))
    return Request(mover.user_id, state.seq, Intent.MOVE, move, entropy=rng.choice(["", "ab"]))


@pytest.mark.parametrize(
    ("people", "options"),
    [
        (3, Options(Rules.GM)),
        (4, Options(seats=4)),
        (2, Options(seats=4)),
        (1, Options(private=True)),
        (1, Options(plan=Plan(help=Help.COACH))),
    ],
)
def test_after_any_change_each_viewer_has_the_whole_board(people, options):
    rng, state, now, short = random.Random(people), TableState.empty(options, "0"), 0.0, 0
    for user_id in range(1, people + 1):
        state = advance(state, Sit(Occupant(f"Nr{user_id}", user_id)), now, "0", TIMING).state
    pages = [
        (Viewer(user_id), Drawing("ABCDEF", TIMING), {})
        for user_id in (*range(1, people + 1), SPECTATOR)
    ]
    for number in range(STEPS):
        command = next_command(state, rng)
        now = state.due_at if isinstance(command, Timeout) else now + 0.1
        with suppress(RefusedError):
            state = advance(state, command, now, str(number), TIMING).state
        if state.stage is Stage.CLOSED:
            break
        for viewer, drawing, shown in pages:
            shown |= (changed := drawing.regions(state, viewer, now))
            assert drawing.view == (view := perspective("ABCDEF", state, viewer, TIMING, now))
            assert shown == board(view)
            short += len(changed) < len(shown) / 2
    assert short > 40 * people


@pytest.mark.usefixtures("statements")
def test_a_hint_that_a_newcomer_overtakes_is_not_left_on_show(transactional_db, users, monkeypatch):
    """Once someone waits, a card no longer redraws the help."""
    deal, sent = pinned_deal("lielais ends with 30"), []
    table = tables.open_table(users[0], options_for(deal), deal.forehand)
    click(table, users[0], "add_computers", level="basic")
    click(table, users[0], "ready")
    scope = {
        "headers": [(b"host", b"127.0.0.1"), (b"origin", b"http://127.0.0.1")],
        "cookies": {"sessionid": session_key(users[0])},
        "query_string": f"release={release.stamp()}".encode(),
        "url_route": {"kwargs": {"code": table.code}},
    }
    socket, events = TableConsumer(), asyncio.Queue()

    async def hint(cards):
        await in_database(tables.sit_down, table.pk, users[1])
        await socket.table.catch_up()
        await asyncio.sleep(0)
        return basic.decide(cards)

    async def hint_reason(cards, moves):
        # The socket reads this only after the hint, which is dispatched in this turn of the loop.
        events.put_nowait({"type": "websocket.disconnect", "code": 1001})

    async def send(message):
        sent.append(message.get("text", ""))

    async def serve():
        events.put_nowait({"type": "websocket.connect"})
        events.put_nowait({"type": "websocket.receive", "text": '{"type":"hint"}'})
        await socket(scope, events.get, send)

    monkeypatch.setattr(pool, "hint", hint)
    monkeypatch.setattr(pool, "hint_reason", hint_reason)
    outside_playwright(asyncio.run)(asyncio.wait_for(serve(), 20))
    assert socket.state.queue
    # The first frame has the empty one.
    assert "".join(sent).count('id="advice"') == 1
