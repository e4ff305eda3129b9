"""Who is at a table. Every sign of presence expires, since a killed process says no goodbyes."""

from contextlib import suppress
from functools import partial
from time import time
from uuid import uuid4

from asgiref.sync import sync_to_async
from msgspec.structs import replace

from play.models import Sitting, Visit
from play.tables import deadlines, store
from play.tables.rows import NoSuchRoom, save_visit
from play.tables.table import Table

PROCESS = uuid4().hex


async def arrive(code: str, guest: int, socket: str = "") -> Table:
    await sync_to_async(save_visit)(code, guest, socket, process=socket and PROCESS)
    if socket:  # The socket now speaks for the page that opened it, so closing the tab shows at once.
        await Visit.objects.filter(room=code, guest=guest, socket="").adelete()
    return await take_register(code)


async def depart(code: str, guest: int, socket: str) -> None:
    # Expired, not deleted: if this process dies here, the next sweep still takes the register.
    await Visit.objects.filter(room=code, guest=guest, socket=socket).aupdate(until=0, process="")
    with suppress(NoSuchRoom):
        await take_register(code)


async def renew() -> None:
    await Visit.objects.filter(process=PROCESS).aupdate(until=time() + Visit.LASTS)


async def sweep() -> None:
    expired = Visit.objects.filter(until__lte=time())
    for code in {code async for code in expired.values_list("room", flat=True)}:
        with suppress(NoSuchRoom):
            await take_register(code)
    await expired.adelete()


async def sockets_of(guest: int) -> int:
    return await Visit.objects.filter(guest=guest, until__gt=time()).exclude(socket="").acount()


async def take_register(code: str) -> Table:
    absent = await absentees(code)
    while True:
        table = await store.change(code, partial(mark, absent=absent))
        # Someone may have come or gone meanwhile, and their own register may have landed first.
        marked, absent = absent, await absentees(code)
        if absent == marked:
            return table


async def absentees(code: str) -> set[int]:
    visitors = Visit.objects.filter(room=code, until__gt=time()).values("guest")
    sittings = Sitting.objects.filter(room=code).exclude(guest__in=visitors)
    return {guest async for guest in sittings.values_list("guest", flat=True)}


def mark(table: Table, absent: set[int]) -> Table:
    seats = tuple(
        replace(seat, away_since=(seat.away_since or time()) if seat.guest in absent else None)
        for seat in table.seats
    )
    after = replace(table, seats=seats)
    return deadlines.restart_timers(after, time()) if table.paused and not after.paused else after
