"""Getting a changed table to everyone who is watching it in this process. `relay` tells the others."""

from collections import defaultdict
from collections.abc import Callable
from typing import Protocol

from play.tables.table import Table


class Watcher(Protocol):
    @property
    def version(self) -> int:
        """Of the last table that it has shown."""

    async def show(self, table: Table) -> None: ...


watchers: defaultdict[str, set[Watcher]] = defaultdict(set)
listeners: list[Callable[[Table], None]] = []  # are told of every change that this process commits


def watch(code: str, watcher: Watcher) -> None:
    watchers[code].add(watcher)


def unwatch(code: str, watcher: Watcher) -> None:
    watchers[code].discard(watcher)
    if not watchers[code]:
        del watchers[code]


def is_behind(code: str, version: int) -> bool:
    return any(watcher.version < version for watcher in watchers.get(code, ()))


async def announce(table: Table) -> None:
    for listener in listeners:
        listener(table)
    await show(table)


async def show(table: Table) -> None:
    for watcher in list(watchers.get(table.code, ())):
        await watcher.show(table)
