"""The solitaire's hint."""

from collections.abc import Sequence
from random import Random

from play.coach import Advice
from play.engine.cards import RANK_NAMES
from play.engine.game import Move
from play.engine.solitaire import View


def advise(view: View, moves: Sequence[Move], rng: Random) -> Advice:
    move = max(moves, key=lambda move: len(move.cards))
    first, second, *rest = move.cards
    if rest:
        return Advice(move, f"All four {RANK_NAMES[first.rank]}s are in the grid. Tap any of them.")
    return Advice(move, f"{first.sign} and {second.sign} make ten.")
