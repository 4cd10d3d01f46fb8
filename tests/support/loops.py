import asyncio
from concurrent.futures import ThreadPoolExecutor


def all_at_once(*work):
    """Run coroutines in one turn of a new event loop. Gives each one's result or error."""

    async def gathered():
        return await asyncio.gather(*work, return_exceptions=True)

    # On a thread, as Playwright may have an event loop running on this one.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, gathered()).result()
