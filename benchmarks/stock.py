"""Puts straight into a site's database what would take hours to play. Run it in the site's shell."""

from secrets import token_urlsafe

from django.db import connection, transaction
from django.utils import timezone
from msgspec.structs import replace

from play.catalog import CATALOG
from play.engine.underten import State
from play.measuring.series import Entrant, Series
from play.models import Game, Room
from play.tables import bot_moves, moves, rows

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
            rows.INSERT_MOVE,
            [
                (game.id, number, *move, False)
                for game in sorted(stored, key=str)
                for number, move in enumerate(record.moves, 1)
            ],
        )
    print(len(record.moves))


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
            view, legal, _, rng = bot_moves.position(table.play, seat := public.mover)
            table = moves.make_move(
                table, seat, table.turn(seat), str(entry.baselines["patient"](view, legal, rng))
            )
        rows.update(before, replace(latest, version=before.version + 1))
        lengths.append(len(moves.game_on(latest).moves))
    print(sum(lengths) // len(lengths))
