"""When a table next acts by itself, and what it does then. Deadlines follow from the table alone."""

from collections.abc import Callable, Iterator
from functools import partial
from time import time
from typing import NamedTuple

from msgspec.structs import replace

from play.engine.game import Pace
from play.tables import moves, seating
from play.tables.table import Table

# In seconds.
PAUSE = 0.6  # before a move that nobody is choosing: long enough to follow
READING_TIME = 10
AWAY_TIMER = 60  # with the timer off, for someone who has gone


class Deadline(NamedTuple):
    at: float
    step: Callable[[Table], Table]
    bot: int | None = None  # the seat of a bot that thinks of a move instead


def next_deadline(table: Table) -> Deadline | None:
    return None if table.paused else min(deadlines(table), key=lambda deadline: deadline.at, default=None)


def deadlines(table: Table) -> Iterator[Deadline]:
    if table.stage == "playing":
        for seat, sitter in enumerate(table.seats):
            if (at := move_due(table, seat)) is not None:
                thinks = sitter.level and not moves.in_interlude(table)
                yield Deadline(at, partial(moves.move_by_table, seat=seat), seat if thinks else None)
    elif (at := rematch_due(table)) is not None:
        yield Deadline(at, seating.start)


def move_due(table: Table, seat: int) -> float | None:
    sitter, pace = table.seats[seat], moves.game_on(table).pace(seat)
    if pace is None:
        return None
    if pace is Pace.INTERLUDE:
        return sitter.since + (0 if all(person.ready for person in table.people) else READING_TIME)
    if sitter.level or sitter.played_for or pace is Pace.FORCED:
        return sitter.since + PAUSE
    if table.setup.timer:
        return sitter.since + table.setup.timer
    return None if sitter.away_since is None else max(sitter.since, sitter.away_since) + AWAY_TIMER


def rematch_due(table: Table) -> float | None:
    host = table.seat_of(table.host)
    if host is None or not table.seats[host].ready or seating.obstacle(table):
        return None
    return table.seats[host].since + READING_TIME


def countdown(table: Table) -> tuple[float, float] | None:
    """The wait that people should see: when it ends, and how long it is in all."""
    if table.stage != "playing":
        at = rematch_due(table)
        return None if at is None else (at, READING_TIME)
    waits = [(at, at - seat.since) for n, seat in enumerate(table.seats) if (at := move_due(table, n))]
    return next((wait for wait in waits if wait[1] >= READING_TIME - 1), None)


def restart_timers(table: Table, since: float) -> Table:
    """Time that passed before `since`, in a pause or an outage, counts against nobody."""
    return replace(table, seats=tuple(replace(seat, since=max(seat.since, since)) for seat in table.seats))


def fire(table: Table) -> Table:
    """Does what is due, if it still is: someone may have moved since the clock looked."""
    deadline = next_deadline(table)
    return deadline.step(table) if deadline and deadline.at <= time() and deadline.bot is None else table
