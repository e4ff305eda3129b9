"""The solitaire's bot. No order of play is better than another, so its levels differ only in speed."""

from collections.abc import Sequence
from random import Random

from play.engine.game import Move
from play.engine.solitaire import View


def racer(view: View, moves: Sequence[Move], rng: Random) -> Move:
    return rng.choice([move for move in moves if move.cards])
