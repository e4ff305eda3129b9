"""Who sits at a table, and who hosts it."""

from itertools import count
from time import time

from msgspec.structs import replace

from play.tables.table import Refused, Seat, Setup, Table
from play.words import _
from play.words.joining import OR, joined

BOT_NAMES = ("Bot Alder", "Bot Birch", "Bot Cedar", "Bot Elm", "Bot Fir", "Bot Hazel")


def new_table(setup: Setup, guest: int, name: str) -> Table:
    """A table with its host seated. It gets its code when it is stored."""
    return Table(code="", setup=setup, seats=(Seat(name, guest, since=time()),), host=guest)


def join(table: Table, guest: int, name: str) -> Table:
    if table.seat_of(guest) is not None:
        return table
    if table.locked:
        raise Refused(_("The host has locked this room."))
    return sit(table, Seat(name, guest, since=time()))


def leave(table: Table, guest: int | None) -> Table:
    """A seat in a game under way stays until the end, and the table plays it."""
    if table.seat_of(guest) is None:
        return table
    if table.stage == "playing" and (seat := table.playing_seat(guest)) is not None:
        table = table.with_seat(seat, guest=None, away_since=None, hint=None)
    else:
        table = replace(table, seats=tuple(seat for seat in table.seats if seat.guest != guest))
    return pass_hosting(table) if guest == table.host else table


def pass_hosting(table: Table) -> Table:
    candidates = sorted(table.people, key=lambda seat: not seat.here)
    return replace(table, host=candidates[0].guest) if candidates else replace(table, host=None, locked=False)


def sit(table: Table, seat: Seat) -> Table:
    if table.full:
        raise Refused(_("Every seat at this table is taken."))
    taken = {other.name.casefold() for other in table.seats}
    names = (seat.name if number == 1 else f"{seat.name} {number}" for number in count(1))
    name = next(name for name in names if name.casefold() not in taken)
    return replace(table, seats=(*table.seats, replace(seat, name=name)), host=table.host or seat.guest)


def add_bot(table: Table, level: str) -> Table:
    between_games(table)
    levels = table.setup.entry.bots
    if level not in levels:
        raise Refused(_("A bot's level must be %(levels)s.", levels=joined(OR, levels)))
    taken = {seat.name for seat in table.seats}
    return sit(table, Seat(next((name for name in BOT_NAMES if name not in taken), "Bot"), level=level))


def fill_with_bots(table: Table, level: str) -> Table:
    while not table.full:
        table = add_bot(table, level)
    return table


def remove(table: Table, name: str) -> Table:
    """By name, which is unique at a table: a seat's number may have moved since the page was drawn."""
    between_games(table)
    guest = next((seat.guest for seat in table.seats if seat.name == name), None)
    if guest is None:
        return replace(table, seats=tuple(seat for seat in table.seats if seat.name != name))
    return replace(leave(table, guest), removed=guest)


def lock(table: Table, locked: bool) -> Table:
    return replace(table, locked=locked)


def hosted_by(table: Table, guest: int | None) -> Table:
    table.own_seat(guest)
    if table.gathering:
        raise Refused(_("A quick match is set up for you. Make a room to choose for yourself."))
    if guest != table.host:
        raise Refused(_("Only the host can do that."))
    return table


def between_games(table: Table) -> None:
    if table.stage == "playing":
        raise Refused(_("A game is under way at this table."))
