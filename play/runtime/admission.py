"""Letting sockets in a few at a time, in the order that they came.

Served all at once, a crowd would all be ready together, after each had given up and joined it again. Moves
would wait behind all of its queries too.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

AT_ONCE = 4

places = asyncio.Semaphore(AT_ONCE)


def is_crowded() -> bool:
    return places.locked()


@asynccontextmanager
async def turn(hanging_up: Callable[[], Awaitable[object]]) -> AsyncIterator[None]:
    """Waits for a place. If the page hangs up first, its task is cancelled, and costs nothing more."""
    waiting, watch = asyncio.current_task(), asyncio.ensure_future(hanging_up())
    watch.add_done_callback(lambda _: watch.cancelled() or not waiting or waiting.cancel())
    async with places:
        watch.cancel()
        yield
