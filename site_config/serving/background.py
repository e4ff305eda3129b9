"""All that a serving process does when nobody has pressed anything."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from asgiref.sync import iscoroutinefunction
from django.conf import settings
from django.db import connection
from django.utils.module_loading import import_string

from play.common.jobs import on_another_thread, repeat
from play.models import Presence
from play.tables import broadcast, presence, store
from play.tables.deadline_runner import TICK, DeadlineRunner


async def run_jobs(deadline_runner: DeadlineRunner) -> None:
    pauses: dict[Callable[[], Awaitable[None]], float] = {  # in seconds, after each run of a job
        presence.renew: Presence.LASTS / 3,
        presence.expire: 2,
        store.catch_up: 1,
        broadcast.beat: 1,
    }
    for name, pause in settings.SITE_JOBS.items():
        job = import_string(name)
        pauses[job if iscoroutinefunction(job) else partial(on_another_thread, job)] = pause
    if connection.vendor == "postgresql":  # SQLite has no pool, and never keeps a reader waiting
        pauses[deadline_runner.check_pages] = 1
    if settings.REDIS_URL:
        from play.tables.relay import Relay  # its client is megabytes that one process can do without

        relay = Relay()
        pauses |= {relay.send: 0, relay.receive: 0, relay.subscribe: TICK}
    await asyncio.gather(
        deadline_runner.tick_for_ever(), *(repeat(job, pause) for job, pause in pauses.items())
    )
