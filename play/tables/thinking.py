"""Bots' moves and hints, worked out away from the event loop."""

import asyncio
from random import Random

from play.tables.table import Hint, Play


async def bot_move(play: Play, seat: int) -> str:
    return await asyncio.to_thread(think, play, seat, play.players[seat].level)


async def hint(play: Play, seat: int) -> Hint:
    assert play.entry.advise
    view = play.entry.engine.view(play.state, seat)
    advice = await asyncio.to_thread(play.entry.advise, view, play.legal_moves(seat), dice(play))
    return Hint(str(advice.move), advice.reason)


def think(play: Play, seat: int, level: str) -> str:
    view = play.entry.engine.view(play.state, seat)
    return str(play.entry.bots[level](view, play.legal_moves(seat), dice(play)))


def dice(play: Play) -> Random:
    return Random(f"{play.id}:{len(play.moves)}")
