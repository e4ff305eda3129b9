"""The one way that a room changes: work it out, commit it, and only then tell anyone."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial

from asgiref.sync import sync_to_async
from cachetools import TTLCache
from msgspec.structs import replace

from play.common.refused import Refused
from play.models import Room
from play.tables import broadcast, rows, wire_format, writer
from play.tables.table import Table

Step = Callable[[Table], Table]
Commit = Callable[[Table, Table], Awaitable[bool]]

# The latest that this process has seen of each room. Only ever a guess: the commit checks it.
# It is forgotten long before the room can close, and its code pass to another.
known: TTLCache[str, Table] = TTLCache(maxsize=2048, ttl=3600)


async def create(table: Table) -> Table:
    return remember(await sync_to_async(rows.insert)(table))


async def read(code: str) -> Table:
    return remember(await sync_to_async(rows.select)(code, known.get(code)))


async def tables_of(guest: int | None) -> list[Table]:
    """The latest few tables where a guest has a seat."""
    if guest is None:
        return []
    rooms = Room.objects.filter(sitting__guest=guest).order_by("-changed_at").values_list("code", "version")
    return [
        table if (table := known.get(code)) and table.version == version else await read(code)
        async for code, version in rooms[:5]
    ]


def commit_by_writer(before: Table, after: Table) -> Awaitable[bool]:
    """The quicker way. It is not for a view, which may be cancelled, or have a transaction of its own."""
    return announce_if_stored(after, writer.run(partial(rows.write, before, after)))


def commit_here(before: Table, after: Table) -> Awaitable[bool]:
    """On the caller's own database thread, and so inside its transaction, if it has one.

    Django cancels a view whose visitor hangs up, and the others must still hear of the change.
    """
    return asyncio.shield(announce_if_stored(after, sync_to_async(rows.update)(before, after)))


async def announce_if_stored(table: Table, storing: Awaitable[bool]) -> bool:
    if stored := await storing:
        await broadcast.announce(remember(table))
    return stored


async def change(code: str, step: Step, commit: Commit = commit_here) -> Table:
    """Runs `step` on the room's latest table. If another change gets in first, runs it again."""
    guess = known.get(code)
    table, certain = guess or await read(code), guess is None
    while True:
        try:
            after = step(table)
        except Refused:
            if certain:
                raise
            after = table
        if after.guests - table.guests:
            after = await sync_to_async(rows.with_chosen_looks)(table, after)
        if after != table:
            after = replace(after, version=table.version + 1)
            if await commit(table, after):
                return after
        elif certain:
            return table
        table, certain = await read(code), True


async def change_each(codes: Iterable[str], step: Step) -> None:
    for code in codes:
        with suppress(rows.NoSuchRoom):  # it has closed meanwhile
            await change(code, step)


def remember(table: Table) -> Table:
    known[table.code] = table
    return table


async def catch_up() -> None:
    """Shows watchers what other processes have committed, even if no word of it came."""
    for code, version in await sync_to_async(rows.versions)(list(broadcast.watchers)):
        await refresh(code, version)


async def refresh(code: str, version: int, sent: bytes | None = None) -> None:
    if broadcast.is_behind(code, version):
        with suppress(rows.NoSuchRoom):
            table = sent and wire_format.read(sent, known.get(code))
            await broadcast.show(remember(table) if table else await read(code))
