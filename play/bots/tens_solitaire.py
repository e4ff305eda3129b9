"""The solitaire's bot. No order of play is better than another, so its levels differ only in speed."""

from collections.abc import Sequence
from random import Random

from play.engine.game import Move
from play.engine.tens_solitaire import View


def racer(view: View, moves: Sequence[Move], rng: Random) -> Move:
    return rng.choice([move for move in moves if move.cards])


def fours_first(view: View, moves: Sequence[Move], rng: Random) -> Move:
    return max(moves, key=lambda move: len(move.cards))


def fours_last(view: View, moves: Sequence[Move], rng: Random) -> Move:
    return min((move for move in moves if move.cards), key=lambda move: len(move.cards))


def holding_back(view: View, moves: Sequence[Move], rng: Random) -> Move:
    """Keeps the pair with the lowest card for as long as it has any other move."""
    return max(moves, key=lambda move: move.cards)
