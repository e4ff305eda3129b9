"""Showing this process's watchers the changes that other processes commit.

Redis only makes that prompt. A message is no more than a room's code and version, and `catch_up` asks the
database the same thing every second. So no move waits for Redis, and none is lost with it.
"""

import asyncio
from contextlib import suppress
from typing import Any

from redis import RedisError

from play.models import Room
from play.tables import broadcast, presence, store
from play.tables.rows import NoSuchRoom
from play.tables.table import Table


async def catch_up() -> None:
    async for code, version in Room.objects.filter(code__in=list(broadcast.watchers)).values_list(
        "code", "version"
    ):
        await refresh(code, version)


async def refresh(code: str, version: int) -> None:
    if broadcast.is_behind(code, version):
        with suppress(NoSuchRoom):
            await broadcast.show(await store.read(code))


class Relay:
    """Each method but `tell` is a job for the clock to repeat. A room is a group of the channel layer."""

    def __init__(self, layer: Any) -> None:
        self.layer, self.channel = layer, f"process.{presence.PROCESS}"
        self.joined: set[str] = set()
        self.news: asyncio.Queue[tuple[str, int]] = asyncio.Queue(maxsize=1000)
        broadcast.listeners.append(self.tell)

    def tell(self, table: Table) -> None:
        with suppress(asyncio.QueueFull):
            self.news.put_nowait((table.code, table.version))

    async def send(self) -> None:
        code, version = await self.news.get()
        with suppress(RedisError):
            await self.layer.group_send(code, {"code": code, "version": version})

    async def receive(self) -> None:
        await refresh(**await self.layer.receive(self.channel))

    async def subscribe(self) -> None:
        if self.channel not in self.layer.channels:  # `receive` has yet to open it
            return
        for code in broadcast.watchers.keys() - self.joined:
            await self.layer.group_add(code, self.channel)
            self.joined.add(code)
        for code in self.joined - broadcast.watchers.keys():
            self.joined.remove(code)
            await self.layer.group_discard(code, self.channel)
