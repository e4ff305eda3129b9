"""Which pages are open. A visit expires unless renewed, since a killed process can't close its sockets."""

from contextlib import suppress
from functools import partial
from time import time
from uuid import uuid4

from asgiref.sync import sync_to_async
from django.db import IntegrityError
from django.db.models import OuterRef, Subquery

from play.models import Sitting, Visit
from play.runtime import outage
from play.tables import attendance, store
from play.tables.rows import NoSuchRoom, save_visit
from play.tables.table import Table

PROCESS = uuid4().hex

sockets: dict[str, tuple[str, int]] = {}  # those open in this process, each with its room and guest
replay_sockets: set[str] = set()  # those among them that a replay opened


async def arrive(code: str, guest: int, socket: str = "", reading: bool = False) -> Table:
    if socket:
        sockets[socket] = code, guest
    if socket and reading:
        replay_sockets.add(socket)
    await sync_to_async(save_visit)(code, guest, socket, socket and PROCESS, reading)
    if socket:  # It replaces the visit of the page that opened it, so closing the tab shows at once.
        await Visit.objects.filter(room=code, guest=guest, socket="").adelete()
    return await update_seats(code)


async def depart(code: str, guest: int, socket: str) -> None:
    sockets.pop(socket, None)
    replay_sockets.discard(socket)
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
                await arrive(*sockets[socket], socket, socket in replay_sockets)


async def expire_visits() -> None:
    expired = Visit.objects.filter(until__lte=time())
    for code in {code async for code in expired.values_list("room", flat=True)}:
        with suppress(NoSuchRoom):
            await update_seats(code)
    await expired.adelete()


async def sockets_of(guest: int) -> int:
    return await Visit.objects.filter(guest=guest, until__gt=time()).exclude(socket="").acount()


async def update_seats(code: str) -> Table:
    seen = await absent_and_reading(code)
    while True:
        table = await store.change(code, partial(attendance.mark_absent, absent=seen[0], reading=seen[1]))
        # Someone may have come or gone meanwhile, and their own update may have been stored first.
        marked, seen = seen, await absent_and_reading(code)
        if seen == marked:
            return table


async def absent_and_reading(code: str) -> tuple[set[int], set[int]]:
    """Of those with a seat: who has no page open, and who has only a replay."""
    visits = Visit.objects.filter(room=code, guest=OuterRef("guest"), until__gt=time()).order_by("reading")
    sittings = Sitting.objects.filter(room=code).values_list("guest", Subquery(visits.values("reading")[:1]))
    rows = [row async for row in sittings]
    return {guest for guest, reading in rows if reading is None}, {
        guest for guest, reading in rows if reading
    }
