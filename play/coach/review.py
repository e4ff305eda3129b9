"""The few moments of a finished game where a player's choice cost most."""

from collections.abc import Collection
from random import Random
from typing import NamedTuple

from play.coach import Coach, Mistake, Position
from play.engine.game import Engine, Move, begin
from play.engine.record import Record, replay

MOST_MOMENTS = 4


class Moment(NamedTuple):
    step: int  # the number of moves made before it
    lesson: str
    fault: str
    better: str
    reason: str


def review(
    engine: Engine, coach: Coach, record: Record, seat: int, unchosen: Collection[int]
) -> list[Moment]:
    """The costliest slip of each kind, worst first. `unchosen` are the steps that a timer took."""
    first = begin(engine, len(record.players), record.options, record.seed)
    slips: list[tuple[Mistake, int]] = []
    for step, (state, (mover, text)) in enumerate(
        zip(replay(engine, first, record.moves), record.moves, strict=False)
    ):
        if mover == seat and step not in unchosen and len(moves := engine.legal_moves(state, seat)) > 1:
            position = Position(engine.view(state, seat), moves, record.players, Random(step))
            if (slip := coach.criticise(position, Move.read(text))) and slip.cost > 0:
                slips.append((slip, step))
    moments: dict[str, Moment] = {}
    for (_, lesson, fault, better), step in sorted(slips, reverse=True):
        moments.setdefault(lesson, Moment(step, lesson, fault, str(better.move), better.reason))
    return list(moments.values())[:MOST_MOMENTS]
