"""Running background work so that it holds up no table, and neither an error nor an outage ends it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from time import monotonic, sleep, time
from typing import Any, TypeVar

from asgiref.sync import sync_to_async
from django.db import close_old_connections, connections
from django.db.models import QuerySet

from play.common import outage

logger = logging.getLogger(__name__)

T = TypeVar("T")

REST_PER_SECOND_OF_WORK = 3


async def repeat(job: Callable[[], Awaitable[None]], pause: float) -> None:
    while True:
        done = not outage.under_way and await attempt(job())
        await asyncio.sleep(pause if done else 1)


async def attempt(work: Awaitable[None]) -> bool:
    try:
        await work
    except outage.ERRORS as error:
        outage.begin(error)
        await sync_to_async(connections.close_all)()
    except Exception:
        logger.exception("A background job failed, and will be tried again")
        await asyncio.sleep(1)
    else:
        return True
    return False


def claim(rows: QuerySet[Any], seconds: float) -> bool:
    """Puts a row's `due_at` off if it is due, so other processes leave it alone, unless this one dies."""
    return bool(rows.filter(due_at__lte=time()).update(due_at=time() + seconds))


async def on_another_thread(work: Callable[[], T]) -> T:
    """With a connection of its own, as a request has. All tables share one thread, and would wait for it."""

    def work_and_tidy_up() -> T:
        try:
            return work()
        finally:
            close_old_connections()

    return await asyncio.to_thread(work_and_tidy_up)


def batches_with_rests(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    """For a loop of short transactions, on any thread but the tables'.

    SQLite has one writer at a time, so the rests leave most of its time to moves.
    """
    for start in range(0, len(items), size):
        began = monotonic()
        yield items[start : start + size]
        sleep(REST_PER_SECOND_OF_WORK * (monotonic() - began))
