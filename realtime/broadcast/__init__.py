"""Tells sockets that something was committed.

A broadcast is only a hint: when one is lost, the periodic checks make up for it.
"""

from collections.abc import Callable
from functools import partial

from asgiref.sync import async_to_sync
from django.db import transaction

from realtime import background
from realtime.broadcast import groups
from realtime.broadcast.groups import Message
from realtime.broadcast.relay import relay


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def publish(group: str, message: Message) -> None:
    """Send a message to a group once the current transaction has committed."""
    transaction.on_commit(partial(_hand_over, send, group, message))


def publish_snapshot(group: str, message: Message) -> None:
    """`send_snapshot`, once the current transaction has committed."""
    transaction.on_commit(partial(_hand_over, send_snapshot, group, message))


def send(group: str, message: Message) -> None:
    """At once, from the event loop."""
    groups.deliver(group, message)
    relay.post(group, message)


def send_snapshot(group: str, message: Message) -> None:
    """`send`, for a message that outdates the last and may come twice. It skips Redis if it can."""
    groups.deliver(group, message)
    relay.post_snapshot(group, message)


def note_missed(group: str) -> None:
    """From the event loop, on finding a change that no broadcast had brought."""
    relay.doubt(group)


def refresh_user(user_id: int) -> None:
    """Have someone's sockets reread their account and login at once."""
    publish(user_group(user_id), {"type": "account.changed"})


def _hand_over(sender: Callable[[str, Message], None], group: str, message: Message) -> None:
    if background.loop:
        # The database thread never waits for sockets or for Redis.
        background.loop.call_soon_threadsafe(sender, group, message)
    elif relay.is_in_use:
        async_to_sync(relay.send)(group, [message])
