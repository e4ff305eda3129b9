"""Getting a changed table to everyone who is watching it."""

from collections import defaultdict
from typing import Protocol

from play.tables.table import Table


class Watcher(Protocol):
    async def show(self, table: Table) -> None: ...


watchers: defaultdict[str, set[Watcher]] = defaultdict(set)


def watch(code: str, watcher: Watcher) -> None:
    watchers[code].add(watcher)


def unwatch(code: str, watcher: Watcher) -> None:
    watchers[code].discard(watcher)
    if not watchers[code]:
        del watchers[code]


async def announce(table: Table) -> None:
    for watcher in list(watchers.get(table.code, ())):
        await watcher.show(table)
