"""Quick match: finding a guest a seat among strangers.

Two constraints in the database settle every race, between processes too: one room gathers for each
game, and a guest has one seat among that game's quick matches. Whoever loses a race looks again.
"""

from contextlib import suppress
from functools import partial
from time import time

from msgspec.structs import replace

from play.models import Room, Visit
from play.tables import dealing, presence, seating, store
from play.tables.rows import NoSuchRoom
from play.tables.table import Refused, Setup, Table
from play.words import _


async def find_seat(setup: Setup, guest: int, name: str) -> Table:
    while True:
        with suppress(Refused, NoSuchRoom):
            if table := await seat_already_found(setup.game, guest):
                return table
            if code := await first(gathering_for=setup.game):
                return await store.change(code, partial(admit_if_gathering, guest=guest, name=name))
            return await store.create(replace(seating.new_table(setup, guest, name), quick=True))


async def seat_already_found(game: str, guest: int) -> Table | None:
    """Pressing again leads back to the same table, unless the guest walked away from it a while ago."""
    if code := await first(sitting__guest=guest, sitting__matched_for=game):
        table = await store.read(code)
        away_since = table.seats[table.own_seat(guest)].away_since
        if away_since is None or time() - away_since < Visit.LASTS:
            return await presence.arrive(code, guest)
        await store.change(code, partial(seating.leave, guest=guest))
    return None


def admit_if_gathering(table: Table, guest: int, name: str) -> Table:
    if not table.gathering:
        raise Refused(_("That table has just started."))
    return dealing.admit(table, guest, name)


async def first(**conditions: object) -> str | None:
    return await Room.objects.filter(**conditions).values_list("code", flat=True).afirst()
