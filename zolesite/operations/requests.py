"""Lets a page finish after its visitor has given up on it."""

import asyncio
from typing import Any

# The event loop holds tasks only weakly.
_running: set[asyncio.Future[None]] = set()


def never_cancelled(pages: Any) -> Any:
    """daphne cancels such a request after 10 s. Django would then never close it, and its pooled
    PostgreSQL connection would be lost for good.
    """

    async def application(scope: Any, receive: Any, send: Any) -> None:
        if scope["method"] == "POST":
            receive = _deaf_after_the_body(receive)
        request = asyncio.ensure_future(pages(scope, receive, send))
        _running.add(request)
        request.add_done_callback(_running.discard)
        await asyncio.shield(request)

    return application


def _deaf_after_the_body(receive: Any) -> Any:
    """Told that the sender has gone, Django would stop between a form's view and its middleware.

    The form would have acted, with its login and its answer stored nowhere.
    """
    is_whole = False

    async def hear() -> Any:
        nonlocal is_whole
        if is_whole:
            # Django cancels this once it has answered.
            await asyncio.Event().wait()
        message = await receive()
        is_whole = message["type"] == "http.request" and not message.get("more_body")
        return message

    return hear
