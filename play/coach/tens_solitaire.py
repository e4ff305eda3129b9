"""The solitaire's coach. No removal is better than another, so the only mistake is to give up."""

from play.coach import Advice, Mistake, Position
from play.coach.wording import tens_solitaire as say
from play.engine.cards import RANK_PLURALS
from play.engine.game import Move
from play.engine.tens_solitaire import STOP, View


def advise(position: Position[View]) -> Advice:
    move = max(position.moves, key=lambda move: len(move.cards))
    first, second, *rest = move.cards
    if rest:
        return Advice(move, say.ALL_FOUR(ranks=RANK_PLURALS[first.rank]))
    return Advice(move, say.PAIR(first=first.sign, second=second.sign))


def criticise(position: Position[View], made: Move) -> Mistake | None:
    if made != STOP:
        return None
    better = advise(position)
    return Mistake(len(better.move.cards), say.MOVE_OVERLOOKED(), say.GAVE_UP(), better)
