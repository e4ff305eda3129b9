"""Bots' moves, hints and reviews, worked out away from the event loop."""

import asyncio
from random import Random

from play.catalog import CATALOG
from play.coach import Position, review
from play.engine.record import Record
from play.tables.table import Hint, Play
from play.workers import Workers

SLOW_LEVELS = ("hard",)  # the others take well under a millisecond, and needn't queue behind these

FOR_TABLES = Workers(most=None, niceness=5)
FOR_REVIEWS = Workers(most=1, niceness=19)


async def bot_move(play: Play, seat: int) -> str:
    level = play.players[seat].level
    run = FOR_TABLES.run if level in SLOW_LEVELS else asyncio.to_thread
    return await run(think, play, seat, level)


async def hint(play: Play, seat: int) -> Hint:
    advice = await FOR_TABLES.run(play.entry.coach.advise, position(play, seat))
    return Hint(str(advice.move), advice.reason)


async def moments(play: Play, seat: int) -> list[review.Moment]:
    return await FOR_REVIEWS.run(look_back, play.record(), seat, play.timeouts)


def think(play: Play, seat: int, level: str) -> str:
    view, moves, _, rng = position(play, seat)
    return str(play.entry.bots[level](view, moves, rng))


def look_back(record: Record, seat: int, timeouts: tuple[int, ...]) -> list[review.Moment]:
    entry = CATALOG[record.game]
    return review.review(entry.engine, entry.coach, record, seat, timeouts)


def position(play: Play, seat: int) -> Position:
    view, names = play.entry.engine.view(play.state, seat), [player.name for player in play.players]
    return Position(view, play.legal_moves(seat), names, Random(f"{play.seed}:bots:{len(play.moves)}"))
