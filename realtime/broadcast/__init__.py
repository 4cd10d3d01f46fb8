"""Tells sockets that something was committed.

A broadcast is only a hint: when one is lost, the periodic checks make up for it.
"""

from functools import partial

from django.db import transaction

from realtime import background
from realtime.broadcast import groups
from realtime.broadcast.groups import Message
from realtime.broadcast.relay import relay


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def publish(group: str, message: Message) -> None:
    """Send a message to a group, in every process, once the current transaction has committed."""
    transaction.on_commit(partial(_send, group, message))


def refresh_user(user_id: int) -> None:
    """Have someone's sockets reread their account and login at once."""
    publish(user_group(user_id), {"type": "account.changed"})


def _send(group: str, message: Message) -> None:
    if background.loop:
        # The database thread never waits for sockets or for Redis.
        background.loop.call_soon_threadsafe(groups.deliver, group, message)
        background.loop.call_soon_threadsafe(relay.post, group, message)
    else:
        relay.send_from_a_command(group, message)
