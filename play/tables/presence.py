"""Who is at a table. A visit expires unless it is renewed, since a killed process can't close its sockets."""

from contextlib import suppress
from functools import partial
from time import time
from uuid import uuid4

from asgiref.sync import sync_to_async
from django.db import IntegrityError
from msgspec.structs import replace

from play.models import Sitting, Visit
from play.runtime import outage
from play.tables import deadlines, store
from play.tables.rows import NoSuchRoom, save_visit
from play.tables.table import Table

PROCESS = uuid4().hex

sockets: dict[str, tuple[str, int]] = {}  # those open in this process, each with its room and guest


async def arrive(code: str, guest: int, socket: str = "") -> Table:
    if socket:
        sockets[socket] = code, guest
    await sync_to_async(save_visit)(code, guest, socket, process=socket and PROCESS)
    if socket:  # It replaces the visit of the page that opened it, so closing the tab shows at once.
        await Visit.objects.filter(room=code, guest=guest, socket="").adelete()
    return await update_seats(code)


async def depart(code: str, guest: int, socket: str) -> None:
    sockets.pop(socket, None)
    if outage.under_way:
        return
    with suppress(NoSuchRoom, *outage.ERRORS):
        # Expired, not deleted: if this process dies here, `expire_visits` still updates the seats.
        await Visit.objects.filter(room=code, guest=guest, socket=socket).aupdate(until=0, process="")
        await update_seats(code)


async def renew() -> None:
    """Also repairs what an outage leaves: a visit with no socket, or a socket whose visit has expired."""
    live = Visit.objects.filter(process=PROCESS, until__gt=time())
    stored = {socket async for socket in live.values_list("socket", flat=True)}
    await live.filter(socket__in=stored - sockets.keys()).aupdate(until=0, process="")
    await live.aupdate(until=time() + Visit.LASTS)
    for socket in sockets.keys() - stored:
        if socket in sockets:
            with suppress(NoSuchRoom, IntegrityError):  # the room has closed meanwhile
                await arrive(*sockets[socket], socket)


async def expire_visits() -> None:
    expired = Visit.objects.filter(until__lte=time())
    for code in {code async for code in expired.values_list("room", flat=True)}:
        with suppress(NoSuchRoom):
            await update_seats(code)
    await expired.adelete()


async def sockets_of(guest: int) -> int:
    return await Visit.objects.filter(guest=guest, until__gt=time()).exclude(socket="").acount()


async def update_seats(code: str) -> Table:
    absent = await absentees(code)
    while True:
        table = await store.change(code, partial(mark_absent, absent=absent))
        # Someone may have come or gone meanwhile, and their own update may have been stored first.
        marked, absent = absent, await absentees(code)
        if absent == marked:
            return table


async def absentees(code: str) -> set[int]:
    visitors = Visit.objects.filter(room=code, until__gt=time()).values("guest")
    sittings = Sitting.objects.filter(room=code).exclude(guest__in=visitors)
    return {guest async for guest in sittings.values_list("guest", flat=True)}


def mark_absent(table: Table, absent: set[int]) -> Table:
    seats = tuple(
        replace(seat, away_since=(seat.away_since or time()) if seat.guest in absent else None)
        for seat in table.seats
    )
    after = replace(table, seats=seats)
    return deadlines.restart_timers(after, time()) if table.paused and not after.paused else after
