"""Bots against bots, and what can be said of the results."""

from collections.abc import Sequence
from itertools import cycle
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from play.bots import Bot
from play.engine.cards import digest
from play.engine.game import Engine, Options, Result, begin

Z_95 = 1.96


class Played(NamedTuple):
    seating: tuple[int, ...]  # which entrant is in each seat
    seed: str
    moves: tuple[tuple[int, str], ...]
    state: Any
    result: Result

    def share(self, entrant: int) -> float:
        return (self.seating.index(entrant) in self.result.winners) / max(1, len(self.result.winners))

    def score(self, entrant: int) -> int:
        return self.result.scores[self.seating.index(entrant)]


class Estimate(NamedTuple):
    mean: float
    margin: float  # of its 95% interval


def play(engine: Engine, options: Options, bots: Sequence[Bot], seed: int, number: int) -> Played:
    """Game `number` of a series, in which each deal is played once in every rotation of the seating."""
    deal, turned = divmod(number, len(bots))
    seating = tuple((seat - turned) % len(bots) for seat in range(len(bots)))
    game_seed, rng = digest(f"arena:{seed}:{deal}"), Random(f"bots:{seed}:{number}")
    state, moves = begin(engine, len(bots), options, game_seed), []
    seats = cycle(range(len(bots)))
    while not (result := engine.result(state)):
        if engine.pace(state, seat := next(seats)):
            move = bots[seating[seat]](engine.view(state, seat), engine.legal_moves(state, seat), rng)
            state = engine.apply(state, seat, move)
            moves.append((seat, str(move)))
    return Played(seating, game_seed, tuple(moves), state, result)


def estimate(values: Sequence[float], rotations: int) -> Estimate:
    """The games of one deal share their luck, so it is deals that count as samples."""
    deals = [fmean(values[first : first + rotations]) for first in range(0, len(values), rotations)]
    return Estimate(
        fmean(values), Z_95 * stdev(deals) / len(deals) ** 0.5 if len(deals) > 1 else float("inf")
    )
