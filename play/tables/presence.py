"""Which pages are open. A presence expires unless renewed, since a killed process can't close its sockets."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import time
from uuid import uuid4

from asgiref.sync import sync_to_async
from cachetools import TTLCache
from django.db import IntegrityError, transaction

from play.common import outage
from play.common.sql import run
from play.models import Presence
from play.tables import attendance, store
from play.tables.rows import NoSuchRoom, save_presence, select
from play.tables.table import Table

PROCESS = uuid4().hex

# In SQL, since a crowd comes and goes all at once, and with the ORM these were most of a new socket's cost.
COUNT_SOCKETS = "SELECT count(*) FROM play_presence WHERE guest_id = %s AND until > %s AND socket != ''"
EXPIRE = (
    "UPDATE play_presence SET until = 0, process = '' WHERE room_id = %s AND guest_id = %s AND socket = %s"
)
SELECT_SEATED = """
    SELECT guest_id, (
        SELECT reading FROM play_presence AS presence
        WHERE presence.room_id = sitting.room_id AND presence.guest_id = sitting.guest_id AND until > %s
        ORDER BY reading LIMIT 1
    ) FROM play_sitting AS sitting WHERE room_id = %s
"""

sockets: dict[str, tuple[str, int, bool]] = {}  # those open in this process: room, guest and `reading`

POLLING = {False: "polling", True: "polling to read"}  # by `reading`: stands in for a socket's id
# The room, guest and `reading` of each such presence that is too fresh to need renewing.
polled: TTLCache[tuple[str, int, bool], bool] = TTLCache(4096, ttl=Presence.LASTS / 3, timer=lambda: time())


async def arrive(code: str, guest: int, socket: str = "", reading: bool = False) -> Table:
    if socket:
        sockets[socket] = code, guest, reading
    return await update_seats(code, first=partial(note, code, guest, socket, socket and PROCESS, reading))


async def note_poll(table: Table, guest: int, reading: bool) -> Table:
    """Polls have a presence of their own, so a socket that keeps dropping doesn't take the player away."""
    seat = table.seats[table.own_seat(guest)]
    wrongly_away = not reading and (seat.reading or not seat.here)
    if (table.code, guest, reading) in polled and not wrongly_away:
        return table
    table = await update_seats(
        table.code, first=partial(note, table.code, guest, POLLING[reading], "", reading)
    )
    polled[table.code, guest, reading] = True
    return table


async def stop_polling(code: str, guest: int, reading: bool) -> None:
    polled.pop((code, guest, reading), None)
    await depart(code, guest, POLLING[reading])


@transaction.atomic
def note(code: str, guest: int, socket: str, process: str, reading: bool) -> None:
    save_presence(code, guest, socket, process, reading)
    if socket:  # It replaces the presence of the page that opened it, so closing the tab shows at once.
        run("DELETE FROM play_presence WHERE room_id = %s AND guest_id = %s AND socket = ''", code, guest)


async def depart(code: str, guest: int, socket: str) -> None:
    sockets.pop(socket, None)
    if outage.under_way:
        return
    with suppress(NoSuchRoom, *outage.ERRORS):
        # Expired, not deleted: if this process dies here, `expire` still updates the seats.
        await update_seats(code, first=partial(run, EXPIRE, code, guest, socket))


async def renew() -> None:
    """Also repairs what an outage leaves: a row with no socket, or a socket whose row has expired."""
    live = Presence.objects.filter(process=PROCESS, until__gt=time())
    stored = {socket async for socket in live.values_list("socket", flat=True)}
    await live.filter(socket__in=stored - sockets.keys()).aupdate(until=0, process="")
    await live.aupdate(until=time() + Presence.LASTS)
    for socket in sockets.keys() - stored:
        if socket in sockets:
            code, guest, reading = sockets[socket]
            with suppress(NoSuchRoom, IntegrityError):  # the room has closed meanwhile
                await arrive(code, guest, socket, reading)


async def expire() -> None:
    expired = Presence.objects.filter(until__lte=time())
    for code in {code async for code in expired.values_list("room", flat=True)}:
        with suppress(NoSuchRoom):
            await update_seats(code)
    await expired.adelete()


async def sockets_of(guest: int) -> int:
    return int((await sync_to_async(run)(COUNT_SOCKETS, guest, time()))[0][0])


async def update_seats(code: str, first: Callable[[], object] | None = None) -> Table:
    """It looks again after a change, since someone may have come or gone, and stored their own first."""
    while True:
        table, absent, reading = await sync_to_async(room_and_attendance)(code, store.known.get(code), first)
        step = partial(attendance.mark_absent, absent=absent, reading=reading)
        if step(store.remember(table)) == table:
            return table
        await store.change(code, step)
        first = None


def room_and_attendance(
    code: str, known: Table | None, first: Callable[[], object] | None
) -> tuple[Table, set[int], set[int]]:
    """The table, and of those with a seat: who has no page open, and who is only reading."""
    if first:  # a write, which is made here to save a change of thread
        first()
    table, rows = select(code, known), run(SELECT_SEATED, time(), code)
    absent = {guest for guest, reading in rows if reading is None}
    return table, absent, {guest for guest, reading in rows if reading}
