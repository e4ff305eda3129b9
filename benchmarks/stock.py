"""Puts straight into a site's database what would take hours to play. Run it in the site's shell."""

import json
from copy import copy
from datetime import timedelta
from itertools import cycle
from random import choice
from secrets import token_urlsafe
from uuid import uuid4

from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.utils import timezone
from msgspec import to_builtins
from msgspec.structs import replace

from play.catalog import CATALOG, LEVELS
from play.engine.underten import State
from play.guests import sessions
from play.measuring.series import Entrant, Series
from play.models import Game, Room, User
from play.tables import attendance, dealing, moves, rows, seating, stored_games
from play.tables.setups import room_setup

entry = CATALOG["underten"]


def games(count: int) -> None:
    """Copies of one real round, under ids of their own."""
    record = (
        Series("underten", {"mode": "round"}, [Entrant("Bot", entry.baselines["eager"])] * 4, 0)
        .play(0)
        .record
    )
    same = {
        "slug": record.game,
        "options": record.options,
        "seed": record.seed,
        "finished_at": timezone.now(),
    }
    stored = [Game(id=token_urlsafe(12), players=[{"name": "Bot"}] * 4, **same) for _ in range(count)]
    with transaction.atomic():
        Game.objects.bulk_create(stored)
        connection.cursor().executemany(
            stored_games.INSERT_MOVE,
            [
                (game.id, number, *move, False)
                for game in sorted(stored, key=lambda game: game.id)
                for number, move in enumerate(record.moves, 1)
            ],
        )
    print(f"each stored game has {len(record.moves)} moves")


@transaction.atomic
def tables(count: int, timer: int | None, mode: str) -> None:
    """Rooms where four guests have just been dealt in, with two seats free."""
    setup, made = replace(room_setup(entry), timer=timer, options={"mode": mode}), []
    for _ in range(count):
        host, *others = guests = [User.objects.create(username=uuid4().hex, name=f"P{n}") for n in range(4)]
        table = seating.new_table(setup, host.pk, host.name)
        for guest in others:
            table = attendance.join(table, guest.pk, guest.name)
        made.append((rows.insert(dealing.start(table)).code, list(map(session_of, guests))))
    print(json.dumps(made))


@transaction.atomic
def waiting(count: int) -> None:
    """Copies of the first room, which has no clock, each with its game and its next deadline a day off."""
    room = Room.objects.earliest("changed_at")
    game, room.due_at = Game.objects.get(rooms=room), room.changed_at + 24 * 60 * 60
    games, rooms = [copy(game) for _ in range(count)], [copy(room) for _ in range(count)]
    for number, (game, room) in enumerate(zip(games, rooms, strict=True)):
        room.code, game.id = f"{number:05}", token_urlsafe(12)
        room.game_id = game.id
    Game.objects.bulk_create(games)
    Room.objects.bulk_create(rooms)


def session_of(guest: User) -> str:
    (session := new_session(guest)).save(force_insert=True)
    return session.session_key


def new_session(guest: User) -> Session:
    content = {
        SESSION_KEY: str(guest.pk),
        HASH_SESSION_KEY: guest.get_session_auth_hash(),
        BACKEND_SESSION_KEY: sessions.BACKEND,
    }
    return Session(uuid4().hex, SessionStore().encode(content), timezone.now() + timedelta(days=365))


def late() -> None:
    """Plays every room's match, as patient bots would, up to the last deal that all four are in for."""
    lengths = []
    for code in Room.objects.values_list("code", flat=True):
        table = before = latest = rows.select(code)
        while table.play and not table.play.result:
            assert isinstance(table.play.state, State)
            if len((public := table.play.state.public).dealt_in) < 4:
                break
            latest = latest if public.turns else table
            view, legal, _, rng = table.play.position(seat := public.mover)
            table = moves.make_move(
                table, seat, table.turn(seat), str(entry.baselines["patient"](view, legal, rng))
            )
        rows.update(before, replace(latest, version=before.version + 1))
        lengths.append(len(moves.game_on(latest).moves))
    print(f"after {sum(lengths) // len(lengths)} moves, on average")


@transaction.atomic
def history(count: int) -> None:
    """One guest's games against bots: copies of a real one of each kind. It prints their session."""
    guest, now = User.objects.create(username=uuid4().hex, name="Ann"), timezone.now()
    records = [
        Series(slug, each.against_bots, [Entrant("Bot", each.bots["medium"])] * 2, 0).play(0).record
        for slug, each in CATALOG.items()
    ]
    for number, record in zip(range(count), cycle(records)):
        level, finished_at = choice(list(LEVELS)), now - timedelta(hours=number)
        game = Game.objects.create(
            id=token_urlsafe(12),
            slug=record.game,
            options=record.options,
            seed=record.seed,
            players=[{"name": guest.name, "guest": guest.pk}, {"name": "Bot", "level": level}],
            result=to_builtins(record.result),
            finished_at=finished_at,
            hardest_bot=level,
            charted=True,
        )
        score, won = record.result.scores[0], 0 in record.result.winners
        game.results.create(seat=0, guest=guest, score=score, won=won, finished_at=finished_at)
        made = [(game.id, place, *move, False) for place, move in enumerate(record.moves, 1)]
        connection.cursor().executemany(stored_games.INSERT_MOVE, made)
    print(session_of(guest))
