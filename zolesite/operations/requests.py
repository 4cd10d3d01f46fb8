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
        request = asyncio.ensure_future(pages(scope, receive, send))
        _running.add(request)
        request.add_done_callback(_running.discard)
        await asyncio.shield(request)

    return application
