"""The one task in each process that makes things happen when nobody has pressed anything."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from time import time

from asgiref.sync import sync_to_async
from django.conf import settings
from django.db import connections

from play.models import Visit
from play.runtime import outage
from play.tables import bot_moves, deadlines, housekeeping, moves, presence, rows, store
from play.tables.table import Refused

logger = logging.getLogger(__name__)

# In seconds.
TICK = 0.1
STALL = 1.5  # a longer gap between two ticks means that nobody could move in it


class Clock:
    def __init__(self) -> None:
        self.steady_since = self.last_tick = time()  # nobody could move before this process was up
        self.firing: dict[str, asyncio.Task[bool]] = {}

    async def run(self) -> None:
        jobs: dict[Callable[[], Awaitable[None]], float] = {
            presence.renew: Visit.LASTS / 3,
            presence.expire_visits: 2,
            store.catch_up: 1,
            sync_to_async(housekeeping.delete_expired): 600,
        }
        if settings.REDIS_URL:
            from play.tables.relay import Relay  # its client is megabytes that one process can do without

            others = Relay()
            jobs |= {others.send: 0, others.receive: 0, others.subscribe: TICK}
        await asyncio.gather(self.keep_time(), *(self.repeat(job, pause) for job, pause in jobs.items()))

    async def keep_time(self) -> None:
        while True:
            await self.attempt(self.tick())
            await asyncio.sleep(TICK)

    async def repeat(self, job: Callable[[], Awaitable[None]], pause: float) -> None:
        while True:
            done = not outage.under_way and await self.attempt(job())
            await asyncio.sleep(pause if done else 1)

    async def attempt(self, work: Awaitable[None]) -> bool:
        try:
            await work
        except outage.ERRORS as error:
            outage.begin(error)
            await sync_to_async(connections.close_all)()
        except Exception:
            logger.exception("The clock will try again")
            await asyncio.sleep(1)
        else:
            return True
        return False

    async def tick(self) -> None:
        """Each room that is due gets a task of its own, so that a thinking bot holds up no other."""
        due = await sync_to_async(rows.due)()
        if outage.under_way or time() - self.last_tick > STALL:
            self.steady_since = time()
            outage.end()
        self.last_tick = time()
        self.firing = {code: task for code, task in self.firing.items() if not task.done()}
        for code in set(due) - self.firing.keys():
            self.firing[code] = asyncio.create_task(self.attempt(self.fire(code)))

    async def fire(self, code: str) -> None:
        table = await store.change(code, partial(deadlines.restart_timers, since=self.steady_since))
        deadline = deadlines.next_deadline(table)
        if deadline is None or deadline.at > time():
            return
        if deadline.bot is None:
            await store.change(code, deadlines.fire)
            return
        seat = deadline.bot
        text = await bot_moves.bot_move(moves.game_on(table), seat)
        with suppress(Refused):  # another process's clock got there first
            await store.change(code, partial(moves.make_move, seat=seat, turn=table.turn(seat), text=text))
