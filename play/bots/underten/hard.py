"""The best UnderTen bot: it reads its rivals' hands, and plays for the match."""

from collections.abc import Sequence
from random import Random

from play.bots.underten.declaring import weigh
from play.bots.underten.reading import read
from play.bots.underten.shaping import Shaper
from play.engine.game import Move
from play.engine.underten import DECLARE, View


def hard(view: View, moves: Sequence[Move], rng: Random) -> Move:
    if len(moves) == 1:
        return moves[0]
    reading = read(view)
    if DECLARE in moves and weigh(view, reading, rng).gain > 0:
        return DECLARE
    return min((move for move in moves if move != DECLARE), key=Shaper(view, reading).cost)
