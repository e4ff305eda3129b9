"""The thread that commits sockets' moves and timers' steps, in the order that they came.

On SQLite, whatever has queued up meanwhile goes into one transaction, and so shares one flush to disk.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from queue import SimpleQueue
from threading import Thread
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from django.db import Error, close_old_connections, connection, transaction

from play.common import outage

T = TypeVar("T")

LARGEST_BATCH = 20  # so that its first move isn't held up for long, nor is any other writer
IDLE = 1  # seconds, after which PostgreSQL may have restarted, so its pool is asked for a checked connection

busy_since: float | None = None


class Job(NamedTuple):
    work: Callable[[], Any]
    answer: asyncio.Future[Any]


def run(work: Callable[[], T]) -> asyncio.Future[T]:
    """Its answer comes once it is committed. If other work in its transaction fails, it is run again."""
    job = Job(work, asyncio.get_running_loop().create_future())
    queue().put(job)
    return job.answer


@cache
def queue() -> SimpleQueue[Job]:
    jobs: SimpleQueue[Job] = SimpleQueue()
    Thread(target=work_through, args=[jobs], name="writer", daemon=True).start()
    return jobs


def work_through(jobs: SimpleQueue[Job]) -> None:
    global busy_since
    # PostgreSQL locks rows, and two processes' batches could each hold one that the other wants.
    most = LARGEST_BATCH if connection.vendor == "sqlite" else 1
    while True:
        idle_since, busy_since = monotonic(), None
        batch = [jobs.get()]
        busy_since = monotonic()
        while len(batch) < most and not jobs.empty():
            batch.append(jobs.get())
        outcomes = commit(batch, after_a_pause=busy_since - idle_since > IDLE)
        batch[0].answer.get_loop().call_soon_threadsafe(tell, batch, outcomes)


def is_stuck() -> bool:
    return (since := busy_since) is not None and monotonic() - since > outage.PATIENCE


def commit(batch: list[Job], after_a_pause: bool = False) -> list[Any]:
    """What each job gave, or raised."""
    try:
        if after_a_pause:
            close_old_connections()
        with transaction.atomic():
            return [job.work() for job in batch]
    except outage.ERRORS as error:
        with suppress(Error):
            connection.close()
        return [error] * len(batch)
    except Exception as error:
        return [error] if len(batch) == 1 else [commit([job])[0] for job in batch]


def tell(batch: list[Job], outcomes: list[Any]) -> None:
    for job, outcome in zip(batch, outcomes, strict=True):
        if not job.answer.cancelled():
            (job.answer.set_exception if isinstance(outcome, Exception) else job.answer.set_result)(outcome)
