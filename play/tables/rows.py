"""Tables to database rows and back."""

from collections.abc import Sequence
from time import time
from typing import Any

import msgspec
from django.db import IntegrityError, connection, transaction
from django.db.backends.utils import CursorWrapper
from msgspec.structs import replace

from play.common import outage
from play.common.refused import Refused
from play.common.sql import run
from play.models import Game, Presence, Room, Sitting, User
from play.tables import looks, signals, stored_games
from play.tables.codes import new_code
from play.tables.deadlines import next_deadline
from play.tables.table import GameInPlay, Table
from play.words import _
from play.words.facts import from_stored, to_stored

# Every move runs this, and the ORM takes several times longer to write it than it takes to run.
# It leaves out two columns that a move never changes, since SQLite would rewrite their indexes all the same.
UPDATE_ROOM = """
    UPDATE play_room SET version = %(version)s, "table" = %(table)s, due_at = %(due_at)s,
        changed_at = %(changed_at)s, over_days = %(over_days)s, waits_for = %(waits_for)s
    WHERE code = %(code)s AND version = %(before)s
"""
INSERT_ROOM = """
    INSERT INTO play_room
        (code, version, "table", due_at, changed_at, over_days, waits_for, game_id, gathering_for)
    VALUES (%(code)s, %(version)s, %(table)s, %(due_at)s, %(changed_at)s, %(over_days)s, %(waits_for)s,
        %(game_id)s, %(gathering_for)s)
"""
SELECT_DUE = "SELECT code FROM play_room WHERE due_at <= %s"  # ten times a second
# Each page that connects runs these, and after a restart they all do.
SELECT_ROOM = 'SELECT version, "table", game_id FROM play_room WHERE code = %s'
SAVE_PRESENCE = """
    INSERT INTO play_presence (room_id, guest_id, socket, process, reading, until)
    VALUES (%s, %s, %s, %s, %s, %s) ON CONFLICT (room_id, guest_id, socket)
    DO UPDATE SET process = excluded.process, reading = excluded.reading, until = excluded.until
"""

ENCODER = msgspec.json.Encoder(enc_hook=to_stored)
DECODER = msgspec.json.Decoder(Table, dec_hook=from_stored)


class NoSuchRoom(Exception):
    pass


def with_chosen_looks(before: Table | None, table: Table) -> Table:
    """Those who have just sat down get the face and colour that they once chose, whoever seated them."""
    after, newcomers = table, table.guests - (before.guests if before else set())
    chosen = User.objects.filter(pk__in=newcomers).exclude(face="").values_list("pk", "face", "colour")
    for guest, face, colour in chosen:
        after = looks.wear(after, guest, face, colour)
    # A game that is stored already keeps its players as they were.
    return replace(after, play=table.play) if before and before.games == table.games else after


def insert(table: Table) -> Table:
    table = with_chosen_looks(None, table)
    while True:
        table = replace(table, code=new_code(), version=1)
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                save_play(cursor, None, table)
                cursor.execute(INSERT_ROOM, columns(table) | links(table))
                index_guests(table, newcomers=table.guests)
        except IntegrityError:
            if table.gathering:
                raise Refused(_("Another table has just opened.")) from None
            if not Room.objects.filter(code=table.code).exists():
                raise
        else:
            return table


@transaction.atomic
def update(before: Table, after: Table) -> bool:
    return write(before, after)


def write(before: Table, after: Table) -> bool:
    """Stores `after`, unless the room has changed since `before`. Call it in a transaction."""
    with connection.cursor() as cursor:
        cursor.execute(UPDATE_ROOM, columns(after) | {"before": before.version})
        if not cursor.rowcount:
            return False
        if before.renames == after.renames:
            save_play(cursor, before.play, after)
        elif before.play and after.play:
            stored_games.save_players({after.play.id: (before.play.players, after.play.players)})
    if links(before) != links(after):
        Room.objects.filter(code=after.code).update(**links(after))
    if (before.guests, before.matched_for) != (after.guests, after.matched_for):
        Sitting.objects.filter(room=after.code).delete()
        try:
            index_guests(after, newcomers=after.guests - before.guests)
        except IntegrityError:
            raise Refused(_("You already have a seat at another table like this one.")) from None
    signals.table_stored.send(None, before=before, after=after)
    return True


def index_guests(table: Table, newcomers: set[int]) -> None:
    Sitting.objects.bulk_create(
        Sitting(room_id=table.code, guest_id=guest, matched_for=table.matched_for) for guest in table.guests
    )
    for guest in newcomers:  # along with the seat, so that nobody is marked away as they sit down
        save_presence(table.code, guest)


def save_presence(code: str, guest: int, socket: str = "", process: str = "", reading: bool = False) -> None:
    run(SAVE_PRESENCE, code, guest, socket, process, reading, time() + Presence.LASTS)


def columns(table: Table) -> dict[str, Any]:
    deadline = next_deadline(table)
    return {
        "code": table.code,
        "version": table.version,
        "table": ENCODER.encode(replace(table, play=None)).decode(),
        "due_at": deadline and deadline.at,
        "changed_at": time(),
        "over_days": table.over_days,
        "waits_for": None if table.awaited is None else table.seats[table.awaited].guest,
    }


def links(table: Table) -> dict[str, Any]:
    """The two columns that `UPDATE_ROOM` leaves out."""
    return {
        "game_id": table.play and table.play.id,
        "gathering_for": table.policy.queue if table.gathering else None,
    }


def save_play(cursor: CursorWrapper, before: GameInPlay | None, table: Table) -> None:
    if (play := table.play) is None or play is before:
        return
    if before and before.id == play.id:
        stored_games.save_moves(cursor, play, already_stored=len(before.moves))
    else:
        stored_games.save_new(play, table.policy)
        stored_games.save_moves(cursor, play, already_stored=0)
    if play.result:
        stored_games.save_result(play, play.result)
        signals.game_ended.send(None, table=table)


def due() -> list[str]:
    """It waits for the write lock first, as a move would."""
    outage.take_write_lock()
    return [code for (code,) in run(SELECT_DUE, time())]


def ahead_of_the_clock() -> list[str]:
    """Makes due the rooms that last changed before the clock was put back, and would wait for it."""
    now = time()
    sql = "UPDATE play_room SET due_at = %s WHERE due_at > %s AND changed_at > %s RETURNING code"
    return [code for (code,) in run(sql, now, now, now)]


def versions(codes: Sequence[str]) -> list[tuple[str, int]]:
    marks = ", ".join(["%s"] * len(codes))
    return run(f"SELECT code, version FROM play_room WHERE code IN ({marks})", *codes) if codes else []


def select(code: str, known: Table | None = None) -> Table:
    """The room as it is now. A table known from earlier saves replaying the moves that it has."""
    while True:
        if not (found := run(SELECT_ROOM, code)):
            raise NoSuchRoom(code)
        version, fields, game_id = found[0]
        table = DECODER.decode(fields)
        if known and known.version == version and replace(known, play=None) == table:
            return known
        if game_id is None:
            return table
        play = still_known(known, table, game_id)
        play = stored_games.caught_up(play) if play else stored_games.rebuild(Game.objects.get(id=game_id))
        # The room and its moves are two reads, and a move may have been committed between them.
        if versions([code]) == [(code, version)]:
            return replace(table, play=play)


def without_its_game(room: Room) -> Table:
    """For a list, which needs no move played again."""
    return msgspec.convert(room.table, Table, dec_hook=from_stored, str_keys=True)


def still_known(known: Table | None, table: Table, game_id: str) -> GameInPlay | None:
    """The game of an earlier table, if only moves can have been added to it since."""
    if known and known.play and known.play.id == game_id and known.renames == table.renames:
        return known.play
    return None
