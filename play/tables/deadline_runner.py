"""Firing deadlines when they come: a timeout, a bot's move, the next deal. `deadlines` says when and what.

A timer counts only time in which its player could have moved. After an outage, a stall or a step of the
clock, every timer starts afresh.
"""

import asyncio
from contextlib import suppress
from functools import partial
from time import time

from asgiref.sync import sync_to_async
from django.conf import settings

from play.common import admission, outage
from play.common.jobs import attempt, claim, on_another_thread
from play.common.refused import Refused
from play.models import Room
from play.tables import attendance, bot_moves, deadlines, moves, presence, rows, store, writer
from play.tables.table import Table

# In seconds.
TICK = 0.1
CLAIM_LASTS = 3
RECOVERY = 60  # after a start or an outage, the longest that timers wait for pages to be let in
STALL = 1.5  # a longer gap between two ticks means that nobody could move in it

ROOMS_AT_ONCE = 4  # so that thousands of rooms that are due together hold up no player's move

change = partial(store.change, commit=store.commit_by_writer)


class DeadlineRunner:
    """Each process has one."""

    def __init__(self) -> None:
        self.steady_since = self.up_since = self.last_tick = time()
        self.pages_are_failing = False
        self.firing: dict[str, asyncio.Task[bool]] = {}
        self.places = asyncio.Semaphore(ROOMS_AT_ONCE)

    async def tick_for_ever(self) -> None:
        self.last_tick = 0  # the time before this process was up counts as a stall
        while True:
            ticked = await attempt(self.tick())
            await asyncio.sleep(TICK if ticked else 5 * TICK)

    async def tick(self) -> None:
        """Each room that is due gets a task of its own, so that a thinking bot holds up no other."""
        if outage.under_way:
            self.last_tick = 0  # and so does an outage, however short
            await sync_to_async(outage.end_if_writable)()
        due = await writer.run(rows.due)  # in the queue of moves, so that timers stall whenever those do
        if self.pages_are_failing or abs(time() - self.last_tick) > STALL:
            due += await sync_to_async(rows.ahead_of_the_clock)()
            await presence.renew()  # open pages may have been taken for gone meanwhile
            self.steady_since = self.up_since = time()
        self.last_tick = time()
        if admission.is_crowded() and time() < self.up_since + RECOVERY:
            self.steady_since = time()
            return
        self.firing = {code: task for code, task in self.firing.items() if not task.done()}
        for code in set(due) - self.firing.keys():
            self.firing[code] = asyncio.create_task(attempt(self.fire(code)))

    async def check_pages(self) -> None:
        """Some people move by HTTP, which can fail while sockets work."""
        try:
            await on_another_thread(outage.check_pages)
        except outage.ERRORS:
            self.pages_are_failing = True
        else:
            self.pages_are_failing = False

    async def fire(self, code: str) -> None:
        async with self.places:
            # It only saves work. Were two processes to act all the same, the commit would let one through.
            if settings.REDIS_URL and not await sync_to_async(claim)(
                Room.objects.filter(code=code), CLAIM_LASTS
            ):
                return
            table = await change(code, self.with_fair_timers)
            deadline = deadlines.next_deadline(table)
            if deadline is None or deadline.at > time():
                return
            if deadline.bot is None:
                await change(code, lambda table: deadlines.fire(self.with_fair_timers(table)))
                return
        seat = deadline.bot
        text = await bot_moves.bot_move(moves.game_on(table), seat)
        with suppress(Refused):  # another process got there first
            await change(code, partial(moves.move_by_bot, seat=seat, turn=table.turn(seat), text=text))

    def with_fair_timers(self, table: Table) -> Table:
        """A stall may have begun since this room was found due, and the next tick is still held up by it."""
        if outage.under_way or time() - self.last_tick > STALL:
            self.steady_since = time()
        return attendance.restart_timers(table, self.steady_since)
