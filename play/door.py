"""Finding a room by its code, for someone who may be guessing."""

from play import limits
from play.tables import store
from play.tables.rows import NoSuchRoom
from play.tables.table import Table


async def knock(code: str, guest: int | None, network: str) -> Table:
    """Past the limit a right code is refused too, or it would tell the two apart. A seat always gets in."""
    try:
        table = await store.read(code)
    except NoSuchRoom:
        await limits.WRONG_CODES.spend(network)
        raise
    if table.seat_of(guest) is None:
        await limits.WRONG_CODES.check(network)
    return table
