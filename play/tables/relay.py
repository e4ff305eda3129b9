"""Telling other processes, through Redis, which rooms have changed.

A message is only a room's code and version, and `store.catch_up` asks the database the same thing every
second. So Redis makes pushes prompt, but no move waits for it and none is lost with it.
"""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from channels.layers import get_channel_layer
from redis import RedisError

from play.tables import broadcast, presence, store
from play.tables.table import Table

logger = logging.getLogger(__name__)


class Relay:
    """Each room is a group of the channel layer. The clock repeats `send`, `receive` and `subscribe`."""

    def __init__(self) -> None:
        self.layer: Any = get_channel_layer()
        self.channel = f"process.{presence.PROCESS}"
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
        await store.refresh(**await self.layer.receive(self.channel))

    async def subscribe(self) -> None:
        if self.channel not in self.layer.channels:  # `receive` has yet to open it
            return
        try:
            for code in broadcast.watchers.keys() - self.joined:
                await self.layer.group_add(code, self.channel)
                self.joined.add(code)
            for code in self.joined - broadcast.watchers.keys():
                self.joined.remove(code)
                await self.layer.group_discard(code, self.channel)
        except RedisError as error:
            logger.warning("Redis is not answering: %s", error)
            await asyncio.sleep(1)
