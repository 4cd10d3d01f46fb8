"""What a browser may send. Anything else is refused as malformed."""

from typing import Annotated

import msgspec

from games.bots import Level
from games.engine import Move
from games.flow.commands import Intent, Request


class Say(msgspec.Struct, tag="chat"):
    text: str


class AskHint(msgspec.Struct, tag="hint"):
    pass


class Click(msgspec.Struct, tag="click"):
    intent: Intent
    seq: int
    # Such as "bid zole", "bury TC", "play QC" or "concede".
    move: Annotated[str, msgspec.Meta(pattern=r"\A((bid|bury|play) \w{1,12}|concede|)\Z")] = ""
    level: Level = Level.BASIC
    entropy: Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{0,64}\Z")] = ""
    # The page sent it by itself, so a refusal would only puzzle the person.
    automatic: bool = False
    seat: int = 0

    def request(self, user_id: int) -> Request:
        move = Move.parse(self.move) if self.move else None
        return Request(
            user_id, self.seq, self.intent, move, self.level.value, self.entropy, self.seat
        )
