"""The solitaire's coach. No removal is better than another, so the only slip is to give up."""

from play.coach import Advice, Mistake, Position
from play.engine.cards import RANK_NAMES
from play.engine.game import Move
from play.engine.tens_solitaire import STOP


def advise(position: Position) -> Advice:
    move = max(position.moves, key=lambda move: len(move.cards))
    first, second, *rest = move.cards
    if rest:
        return Advice(move, f"All four {RANK_NAMES[first.rank]}s are in the grid. Tap any of them.")
    return Advice(move, f"{first.sign} and {second.sign} make ten.")


def criticise(position: Position, made: Move) -> Mistake | None:
    if made != STOP:
        return None
    better = advise(position)
    return Mistake(len(better.move.cards), "A move overlooked", "You gave up with a move still open.", better)
