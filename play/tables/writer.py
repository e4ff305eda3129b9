"""The thread that commits sockets' moves and timers' steps, in the order that they came.

Whatever has queued up meanwhile goes into one transaction, so a crowd's moves share one flush to disk.
"""

import asyncio
from collections.abc import Callable
from functools import cache
from queue import SimpleQueue
from threading import Thread
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from django.db import close_old_connections, connections, transaction

from play.common import outage

T = TypeVar("T")

LARGEST_BATCH = 20  # so that its first move isn't held up for long, nor is any other writer
IDLE = 1  # seconds, after which PostgreSQL may have restarted, so its pool is asked for a checked connection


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
    while True:
        idle_since = monotonic()
        batch = [jobs.get()]
        if monotonic() - idle_since > IDLE:
            close_old_connections()
        while len(batch) < LARGEST_BATCH and not jobs.empty():
            batch.append(jobs.get())
        batch[0].answer.get_loop().call_soon_threadsafe(tell, batch, commit(batch))


def commit(batch: list[Job]) -> list[Any]:
    """What each job gave, or raised."""
    try:
        with transaction.atomic():
            return [job.work() for job in batch]
    except outage.ERRORS as error:
        connections.close_all()
        return [error] * len(batch)
    except Exception as error:
        return [error] if len(batch) == 1 else [commit([job])[0] for job in batch]


def tell(batch: list[Job], outcomes: list[Any]) -> None:
    for job, outcome in zip(batch, outcomes, strict=True):
        if not job.answer.cancelled():
            (job.answer.set_exception if isinstance(outcome, Exception) else job.answer.set_result)(outcome)
