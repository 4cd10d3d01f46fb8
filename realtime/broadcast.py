"""Tells sockets that something was committed.

A broadcast is only a hint: when one is lost, the periodic checks make up for it.
"""

import asyncio
import logging
from functools import partial
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

logger = logging.getLogger(__name__)

_server_loop: asyncio.AbstractEventLoop | None = None


def use_running_loop() -> None:
    """Send from this loop, so that the database thread never waits for the channel layer."""
    global _server_loop
    _server_loop = asyncio.get_running_loop()


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def publish(group: str, message: dict[str, Any]) -> None:
    """Send a message to a group once the current transaction has committed."""
    transaction.on_commit(partial(_hand_over, group, message))


def refresh_user(user_id: int) -> None:
    """Have someone's sockets reread their account and login at once."""
    publish(user_group(user_id), {"type": "account.changed"})


def _hand_over(group: str, message: dict[str, Any]) -> None:
    if _server_loop and _server_loop.is_running():
        asyncio.run_coroutine_threadsafe(_send(group, message), _server_loop)
    else:
        async_to_sync(_send)(group, message)


async def _send(group: str, message: dict[str, Any]) -> None:
    try:
        await get_channel_layer().group_send(group, message)  # type: ignore[union-attr]
    except Exception as error:
        logger.warning("Broadcast to %s failed: %r", group, error)
