"""The best UnderTen bot: it reads its rivals' hands, and plays for the match."""

from collections.abc import Sequence
from random import Random

from play.bots.underten.declaring import declaring_odds
from play.bots.underten.lookahead import Lookahead
from play.bots.underten.reading import read
from play.engine.game import Move
from play.engine.underten import DECLARE, View


def hard(view: View, moves: Sequence[Move], rng: Random) -> Move:
    if len(moves) == 1:
        return moves[0]
    reading = read(view)
    if DECLARE in moves and declaring_odds(view, reading, rng).gain > 0:
        return DECLARE
    return min((move for move in moves if move != DECLARE), key=Lookahead(view, reading).cost)
