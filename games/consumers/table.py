import time
from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.urls import reverse

from accounts.limits import Limit, allow
from games import chat, tables, wording
from games.access import Role, chat_refusal, reads_chat, role_at
from games.board.coach import Advice
from games.board.redrawing import Drawing
from games.bots import pool
from games.consumers.chat import ChatMixin
from games.consumers.follower import TableFollower
from games.consumers.incoming import AskHint, Click, Say
from games.engine import IllegalMoveError, SeatView
from games.engine.rules import HAND_SIZE
from games.engine.seats import HANDS
from games.flow.commands import Intent, Refusal, RefusedError
from games.flow.state import TableState
from games.models import Table
from games.tables import outages
from games.tables.join_codes import TooManyGuessesError, find_table
from games.tables.live import LiveTable
from notifications.consumers import BellMixin
from realtime import metrics
from realtime.background import spawn
from realtime.consumers import CLOSE_FOR_GOOD, CLOSE_RELOAD
from realtime.database import in_database
from realtime.regions import Redirect

CHANGES_OF_MIND = Limit("last-deal", count=12, seconds=120)
# The only clicks that can be repeated at will, each of them a write and a broadcast.
_REPEATABLE = (Intent.LAST_DEAL, Intent.STAY, Intent.QUICK, Intent.CALM, Intent.SEND_AWAY)


def _played_itself(click: Click, state: TableState) -> bool:
    """Whether the click was on a card of the last trick, which the table played first."""
    last_trick = state.deal.plays[(HAND_SIZE - 1) * len(HANDS) :] if state.deal else ()
    return click.move.removeprefix("play ") in last_trick


def _arrive(code: str, user_id: int) -> Table | None:
    try:
        table = find_table(code, user_id)
    except TooManyGuessesError:
        return None
    if table:
        outages.welcome_back(table.pk, user_id)
    return table


class TableConsumer(BellMixin, ChatMixin, TableFollower):
    """The table's page, for a player or a spectator."""

    messages = Click | Say | AskHint

    role: Role | None = None
    _hinting = False

    async def start(self) -> None:
        code = self.scope["url_route"]["kwargs"]["code"]
        if table := await in_database(_arrive, code, self.viewer.user_id):
            self._drawing = Drawing(table.code, tables.timing())
            await self.join(chat.group(table.pk))
            await self.follow(table, at_the_table=True)
        else:
            await self.send_to_lobby()

    async def redraw(self) -> None:
        await super().redraw()
        if self._reads_chat:
            await self.load_chat(self._table.id)

    async def state_changed(self, state: TableState, lines: Sequence[chat.LineData]) -> None:
        before, role = self.role, role_at(state, self.viewer.user_id)
        if state.set_aside:
            # The page, loaded afresh, says what has happened.
            await self.close(CLOSE_RELOAD)
        elif before is Role.DEPARTED and role not in (Role.DEPARTED, Role.SEATED):
            # The table plays on, and the summary stays for as long as they care to read it.
            await self.close(CLOSE_FOR_GOOD)
        elif role is Role.SHUT_OUT or (
            before is Role.SEATED and role not in (before, Role.DEPARTED)
        ):
            await self.send_to_lobby()
        else:
            self.role = role
            news = self.added_lines(lines) if lines and self._reads_chat else ""
            regions = self._drawing.regions(state, self.viewer, time.time(), self._table.offline)
            await self.update(regions, news)

    async def connections_changed(self, message: dict[str, Any]) -> None:
        if self.is_open and self.role is not None:
            await self.state_changed(self.state, [])

    async def viewer_changed(self) -> None:
        await self.redraw()

    async def seat_moved(self, message: dict[str, Any]) -> None:
        if message["table"] == self._table.id:
            await self.show(Redirect(reverse("games:table", args=[message["code"]])))
            await self.close(CLOSE_FOR_GOOD)

    async def chat_posted(self, message: dict[str, Any]) -> None:
        if self._reads_chat:
            await self.update({}, self.added_lines([message["line"]]))

    async def handle(self, message: Click | Say | AskHint) -> None:
        match message:
            case Click():
                await self._click(message)
            case Say():
                await self.say(self._table.id, message.text, chat_refusal(self.state, self.viewer))
            case AskHint():
                await self._ask_hint()

    async def _click(self, click: Click) -> None:
        user_id = self.viewer.user_id
        try:
            if click.intent in _REPEATABLE and not await in_database(
                allow, CHANGES_OF_MIND, user_id
            ):
                raise RefusedError(Refusal.TOO_OFTEN)
            with metrics.MOVE_SECONDS.time():
                await self._table.submit(click.request(user_id))
        except RefusedError as error:
            reason = wording.REFUSALS[error.refusal]
        except IllegalMoveError as error:
            reason = wording.VIOLATIONS[error.violation]
        else:
            return
        if not (click.automatic or _played_itself(click, self._table.state)):
            await self.refuse(reason, about="click")

    async def _ask_hint(self) -> None:
        view = self._drawing.view
        if not (view.may_have_hints and view.is_my_turn and view.cards):
            await self.refuse(wording.REFUSALS[Refusal.NOT_NOW])
        elif not self._hinting:
            # In the background, as the search may still be loading.
            self._hinting = True
            spawn(self._work_out_hint(view.cards, view.seq))

    async def _work_out_hint(self, cards: SeatView, seq: int) -> None:
        try:
            moves = await pool.hint(cards)
            reason = await pool.hint_reason(cards, moves)
        finally:
            self._hinting = False
        await self.dispatch({"type": "hint.ready", "advice": Advice.of(moves, reason), "seq": seq})

    async def hint_ready(self, message: dict[str, Any]) -> None:
        # A newcomer may have ended the hints meanwhile, and then no card would clear this one.
        if message["seq"] == self.state.seq and self._drawing.view.may_have_hints:
            await self.update({"advice": message["advice"]})

    async def send_to_lobby(self) -> None:
        await self.show(Redirect(reverse(settings.LOGIN_REDIRECT_URL)))
        await self.close(CLOSE_FOR_GOOD)

    @property
    def _table(self) -> LiveTable:
        assert self.table is not None
        return self.table

    @property
    def _reads_chat(self) -> bool:
        return self.is_open and self.role is not None and reads_chat(self.state, self.role)
