"""Firing deadlines when they come: a timeout, a bot's move, the next deal. `deadlines` says when and what."""

import asyncio
from contextlib import suppress
from functools import partial
from time import time

from asgiref.sync import sync_to_async
from django.conf import settings

from play.runtime import admission, outage
from play.runtime.jobs import attempt
from play.tables import attendance, bot_moves, deadlines, moves, rows, store
from play.tables.table import Refused

# In seconds.
TICK = 0.1
RECOVERY = 60  # after a start or an outage, the longest that timers wait for pages to be let in
STALL = 1.5  # a longer gap between two ticks means that nobody could move in it


class DeadlineRunner:
    """Each process has one."""

    def __init__(self) -> None:
        # Nobody could move before this process was up.
        self.steady_since = self.up_since = self.last_tick = time()
        self.firing: dict[str, asyncio.Task[bool]] = {}

    async def tick_for_ever(self) -> None:
        while True:
            await attempt(self.tick())
            await asyncio.sleep(TICK)

    async def tick(self) -> None:
        """Each room that is due gets a task of its own, so that a thinking bot holds up no other."""
        due = await sync_to_async(rows.due)()
        if outage.under_way or time() - self.last_tick > STALL:
            self.steady_since = self.up_since = time()
            outage.end()
        self.last_tick = time()
        if admission.is_crowded() and time() < self.up_since + RECOVERY:
            self.steady_since = time()
            return
        self.firing = {code: task for code, task in self.firing.items() if not task.done()}
        for code in set(due) - self.firing.keys():
            self.firing[code] = asyncio.create_task(attempt(self.fire(code)))

    async def fire(self, code: str) -> None:
        if settings.REDIS_URL and not await sync_to_async(rows.claim)(code):
            return  # another process has it
        table = await store.change(code, partial(attendance.restart_timers, since=self.steady_since))
        deadline = deadlines.next_deadline(table)
        if deadline is None or deadline.at > time():
            return
        if deadline.bot is None:
            await store.change(code, deadlines.fire)
            return
        seat = deadline.bot
        text = await bot_moves.bot_move(moves.game_on(table), seat)
        with suppress(Refused):  # another process got there first
            await store.change(code, partial(moves.move_by_bot, seat=seat, turn=table.turn(seat), text=text))
