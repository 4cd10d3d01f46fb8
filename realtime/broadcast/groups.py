"""Which of this process's sockets listen to what.

A channel layer would give each socket a queue, a task and its own copy of every message, and a
socket could not open while Redis was down.
"""

from typing import Any, Protocol, TypeAlias

from realtime.background import spawn

# Shared by all who get it, so nobody may change it.
Message: TypeAlias = dict[str, Any]


class Member(Protocol):
    async def dispatch(self, message: Message) -> None: ...


_members: dict[str, set[Member]] = {}


def add(group: str, member: Member) -> None:
    _members.setdefault(group, set()).add(member)


def discard(group: str, member: Member) -> None:
    members = _members.get(group, set())
    members.discard(member)
    if not members:
        _members.pop(group, None)


def deliver(group: str, message: Message) -> None:
    for member in _members.get(group, ()):
        spawn(member.dispatch(message))
