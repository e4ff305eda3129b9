"""The one task in each process that makes things happen when nobody has pressed anything."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from time import time

from asgiref.sync import sync_to_async
from django.db import connections

from play.models import Room, Visit
from play.tables import deadlines, housekeeping, moves, presence, store, thinking
from play.tables.table import Refused

logger = logging.getLogger(__name__)

TICK = 0.1  # seconds


class Clock:
    def __init__(self) -> None:
        self.steady_since = time()  # nobody could move before this process was up
        self.firing: dict[str, asyncio.Task[None]] = {}

    async def run(self) -> None:
        await asyncio.gather(
            self.every(TICK, self.tick),
            self.every(Visit.LASTS / 3, presence.renew),
            self.every(2, presence.sweep),
            self.every(600, sync_to_async(housekeeping.clear_away)),
        )

    async def every(self, seconds: float, job: Callable[[], Awaitable[None]]) -> None:
        while True:
            await self.attempt(job())
            await asyncio.sleep(seconds)

    async def attempt(self, work: Awaitable[None]) -> None:
        try:
            await work
        except Exception:
            logger.exception("The clock will try again")
            await sync_to_async(connections.close_all)()
            await asyncio.sleep(1)

    async def tick(self) -> None:
        """Each room that is due gets a task of its own, so that a thinking bot holds up no other."""
        self.firing = {code: task for code, task in self.firing.items() if not task.done()}
        async for code in Room.objects.filter(due_at__lte=time()).values_list("code", flat=True):
            if code not in self.firing:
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
        text = await thinking.bot_move(moves.game_on(table), seat)
        with suppress(Refused):  # another process's clock got there first
            await store.change(code, partial(moves.make_move, seat=seat, turn=table.turn(seat), text=text))
