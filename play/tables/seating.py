"""Who sits at a table, and starting its games."""

import secrets
from itertools import count
from time import time

from msgspec.structs import replace

from play.engine.game import Unplayable, begin, check
from play.tables.table import Play, Player, Refused, Seat, Setup, Table

BOT_NAMES = ("Bot Alder", "Bot Birch", "Bot Cedar", "Bot Elm", "Bot Fir", "Bot Hazel")


def new_table(setup: Setup, guest: int, name: str) -> Table:
    """A table with its host seated. It gets its code when it is stored."""
    return Table(code="", setup=setup, seats=(Seat(name, guest),), host=guest)


def join(table: Table, guest: int, name: str) -> Table:
    if table.seat_of(guest) is not None:
        return table
    return sit(table, Seat(name, guest))


def sit(table: Table, seat: Seat) -> Table:
    between_games(table)
    if table.full:
        raise Refused("Every seat at this table is taken.")
    taken = {other.name.casefold() for other in table.seats}
    names = (seat.name if number == 1 else f"{seat.name} {number}" for number in count(1))
    name = next(name for name in names if name.casefold() not in taken)
    return replace(table, seats=(*table.seats, replace(seat, name=name)))


def add_bot(table: Table, level: str) -> Table:
    levels = table.setup.entry.bots
    if level not in levels:
        raise Refused(f"A bot's level must be {' or '.join(levels)}.")
    taken = {seat.name for seat in table.seats}
    return sit(table, Seat(next((name for name in BOT_NAMES if name not in taken), "Bot"), level=level))


def fill_with_bots(table: Table, level: str) -> Table:
    while not table.full:
        table = add_bot(table, level)
    return table


def start_with_bots(table: Table, level: str) -> Table:
    """Afterwards the room has all the seats that its game allows, so that others can join a later game."""
    table = start(fill_with_bots(table, level))
    return replace(table, setup=replace(table.setup, size=table.setup.entry.engine.PLAYERS[-1]))


def remove(table: Table, name: str) -> Table:
    """By name, which is unique at a table: a seat's number may have moved since the page was drawn."""
    between_games(table)
    return replace(table, seats=tuple(seat for seat in table.seats if seat.guest or seat.name != name))


def set_up(table: Table, guest: int | None, setup: Setup) -> Table:
    """The host chooses everything, unless party scoring gives someone else the pick of the game."""
    between_games(table)
    if guest != table.picker or setup.party != table.setup.party:
        hosted_by(table, guest)
    if guest != table.picker and setup.game != table.setup.game:
        raise Refused("With party scoring, the lowest scorer picks the next game.")
    if len(table.seats) > setup.size:
        raise Refused(f"{setup.entry.title} would have {setup.size} seats, and {len(table.seats)} are taken.")
    return replace(table, setup=setup)


def obstacle(table: Table) -> str:
    """Why the next game can't start as things are, if it can't."""
    engine = table.setup.entry.engine
    if len(table.seats) < engine.PLAYERS[0]:
        return "Invite a friend or add a bot to start."
    try:
        check(engine, len(table.seats), table.setup.options)
    except Unplayable as error:
        return str(error)
    return ""


def ask_to_start(table: Table, guest: int | None) -> Table:
    """The host starts a first game at once. A later one waits until the others have read the result."""
    seat = table.own_seat(guest)
    between_games(table)
    if table.stage == "lobby":
        return start(hosted_by(table, guest))
    if guest == table.picker and (why := obstacle(table)):
        raise Refused(why)
    table = table.with_seat(seat, ready=True)
    return start(table) if all(seat.ready for seat in table.people) and not obstacle(table) else table


def start(table: Table) -> Table:
    if why := obstacle(table):
        raise Refused(why)
    seats = tuple(replace(seat, ready=False, moves=0, missed=0, since=time()) for seat in rotated(table))
    setup, seed = table.setup, secrets.token_hex(32)
    play = Play(
        id=secrets.token_urlsafe(12),
        game=setup.game,
        options=setup.options,
        seed=seed,
        players=tuple(Player(seat.name, seat.guest, seat.level) for seat in seats),
        moves=(),
        state=begin(setup.entry.engine, len(seats), setup.options, seed),
    )
    return replace(table, seats=seats, play=play, games=table.games + 1, elapsed=0)


def rotated(table: Table) -> tuple[Seat, ...]:
    """The last game's opener moves to the end, unless party scoring makes someone else the dealer."""
    first = 1 if table.games else 0
    if table.lowest_scorer and table.setup.entry.last_seat_deals:
        first = table.seats.index(table.lowest_scorer) + 1
    return table.seats[first:] + table.seats[:first]


def hosted_by(table: Table, guest: int | None) -> Table:
    table.own_seat(guest)
    if guest != table.host:
        raise Refused("Only the host can do that.")
    return table


def between_games(table: Table) -> None:
    if table.stage == "playing":
        raise Refused("A game is under way at this table.")
