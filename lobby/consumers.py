import time
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from games import chat
from games.access import room_chat_refusal
from games.board.chat import ChatRule
from games.chat import LineData
from games.consumers.chat import ChatMixin
from games.consumers.incoming import Say
from games.consumers.seat_banner import SeatBannerConsumer
from games.flow.state import TableState
from lobby.company.invitations import refusal_to_invite
from lobby.listing import Listing, actions_for, load_listing
from realtime.database import in_database


class LobbyConsumer(ChatMixin, SeatBannerConsumer):
    messages = Say

    # When the browser last got the lists.
    listed_at = 0.0
    _own_table: TableState | None = None

    async def start(self) -> None:
        await super().start()
        await self.join(chat.group(None))
        await self.viewer_changed()
        listing = await in_database(load_listing, [self.viewer.user_id])
        await self.listing_changed({"listing": listing})

    async def viewer_changed(self) -> None:
        await self.load_chat(None)
        await self.update({"chat_rule": ChatRule(room_chat_refusal(self.viewer))})
        await self._show_actions()

    async def state_changed(self, state: TableState, lines: Sequence[LineData]) -> None:
        await super().state_changed(state, lines)
        user_id = self.viewer.user_id
        is_here = state.seat_of(user_id) is not None or state.is_queued(user_id)
        self._own_table = state if is_here else None
        await self._show_actions()

    async def _show_actions(self) -> None:
        # The table's word comes sooner than the account's.
        table = self._own_table
        is_alone = table is not None and table.sits_alone(self.viewer.user_id)
        self.viewer = replace(
            self.viewer, table_code=self.code if table else None, sits_alone=is_alone
        )
        await self.update({"actions": actions_for(self.viewer, self._own_table)})

    async def listing_changed(self, message: dict[str, Any]) -> None:
        listing: Listing = message["listing"]
        self.listed_at = time.monotonic()
        may_invite = not refusal_to_invite(self.viewer, self._own_table)
        await self.update(listing.regions(self.viewer, may_invite=may_invite))

    async def chat_posted(self, message: dict[str, Any]) -> None:
        await self.update({}, self.added_lines([message["line"]]))

    async def handle(self, message: Say) -> None:
        await self.say(None, message.text, room_chat_refusal(self.viewer))
