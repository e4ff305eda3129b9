"""Who is at a table. Every sign of presence expires, since a killed process says no goodbyes."""

from contextlib import suppress
from functools import partial
from time import time
from uuid import uuid4

from msgspec.structs import replace

from play.models import Visit
from play.tables import deadlines, store
from play.tables.rows import NoSuchRoom
from play.tables.table import Table

LASTS = 60  # seconds
PROCESS = uuid4().hex


async def arrive(code: str, guest: int, socket: str = "") -> Table:
    visit = Visit(
        room_id=code, guest_id=guest, socket=socket, process=socket and PROCESS, until=time() + LASTS
    )
    await Visit.objects.abulk_create(
        [visit], update_conflicts=True, unique_fields=["room", "guest", "socket"], update_fields=["until"]
    )
    if socket:  # The socket now speaks for the page that opened it, so closing the tab shows at once.
        await Visit.objects.filter(room=code, guest=guest, socket="").adelete()
    return await take_register(code)


async def depart(code: str, guest: int, socket: str) -> None:
    # Expired, not deleted: if this process dies here, the next sweep still takes the register.
    await Visit.objects.filter(room=code, guest=guest, socket=socket).aupdate(until=0, process="")
    with suppress(NoSuchRoom):
        await take_register(code)


async def renew() -> None:
    await Visit.objects.filter(process=PROCESS).aupdate(until=time() + LASTS)


async def sweep() -> None:
    expired = Visit.objects.filter(until__lte=time())
    for code in {code async for code in expired.values_list("room", flat=True)}:
        with suppress(NoSuchRoom):
            await take_register(code)
    await expired.adelete()


async def take_register(code: str) -> Table:
    present = await visitors(code)
    while True:
        table = await store.change(code, partial(mark, present=present))
        # Someone may have come or gone meanwhile, and their own register may have landed first.
        marked, present = present, await visitors(code)
        if present == marked:
            return table


async def visitors(code: str) -> set[int]:
    visits = Visit.objects.filter(room=code, until__gt=time())
    return {guest async for guest in visits.values_list("guest", flat=True)}


def mark(table: Table, present: set[int]) -> Table:
    seats = tuple(
        replace(seat, away_since=None if seat.guest in present else seat.away_since or time())
        if seat.guest
        else seat
        for seat in table.seats
    )
    after = replace(table, seats=seats)
    return deadlines.restart_timers(after, time()) if table.paused and not after.paused else after
