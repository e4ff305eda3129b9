"""Letting sockets in a few at a time, in the order that they came.

Served all at once, a crowd would all be ready together, after each had given up and joined it again. Moves
would wait behind all of its queries too.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager

AT_ONCE = 4

places = asyncio.Semaphore(AT_ONCE)


def is_crowded() -> bool:
    return places.locked()


@asynccontextmanager
async def turn(hanging_up: Callable[[], Awaitable[object]]) -> AsyncIterator[None]:
    """Waits for a place, and holds it."""
    with cancelled_by(hanging_up):
        await places.acquire()
    try:
        yield
    finally:
        places.release()


@contextmanager
def cancelled_by(hanging_up: Callable[[], Awaitable[object]]) -> Iterator[None]:
    """For a wait. If the visitor hangs up first, their task is cancelled, and costs nothing more."""
    waiting = asyncio.current_task()

    def give_up(watch: asyncio.Future[object]) -> None:
        if waiting and not watch.cancelled():
            waiting.cancel()

    watch = asyncio.ensure_future(hanging_up())
    watch.add_done_callback(give_up)
    try:
        yield
    finally:
        watch.cancel()
