"""The few moments of a finished game where a player's choice cost most."""

from collections.abc import Collection
from random import Random
from typing import NamedTuple

from play.coach import Coach, Mistake, Position
from play.coach.wording import retold
from play.engine.game import Engine, Move, State, View, begin
from play.engine.record import Record, replay
from play.words import Message

MOST_MOMENTS = 4


class Moment(NamedTuple):
    step: int  # the number of moves made before it
    lesson: Message
    fault: Message
    better: str
    reason: Message

    def retold(self, player: str) -> "Moment":
        """For a reader who is not the player."""
        return self._replace(fault=retold(self.fault, player), reason=retold(self.reason, player))


def review(
    engine: Engine[State, View], coach: Coach[View], record: Record, seat: int, unchosen: Collection[int]
) -> list[Moment]:
    """The costliest mistake of each kind, worst first. `unchosen` are the steps that a timer took."""
    first = begin(engine, len(record.players), record.options, record.seed)
    mistakes: list[tuple[Mistake, int]] = []
    for step, (state, (mover, text)) in enumerate(
        zip(replay(engine, first, record.moves), record.moves, strict=False)
    ):
        if mover == seat and step not in unchosen and len(moves := engine.legal_moves(state, seat)) > 1:
            position = Position(engine.view(state, seat), moves, record.players, Random(step))
            if (mistake := coach.criticise(position, Move.read(text))) and mistake.cost > 0:
                mistakes.append((mistake, step))
    moments: dict[str, Moment] = {}
    for (_, lesson, fault, better), step in sorted(mistakes, reverse=True):
        moments.setdefault(lesson, Moment(step, lesson, fault, str(better.move), better.reason))
    return list(moments.values())[:MOST_MOMENTS]
