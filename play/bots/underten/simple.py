"""UnderTen bots that go by rules of thumb."""

from collections.abc import Sequence
from random import Random

from play.engine.game import Move
from play.engine.underten import DECLARE, DRAW_DECK, DRAW_DISCARD, View, total

LOW_RANK = 3
MISTAKE_CHANCE = 0.3


def easy(view: View, moves: Sequence[Move], rng: Random) -> Move:
    """Declares as soon as it may, and now and then overlooks the pile or a set."""
    if DECLARE in moves:
        return DECLARE
    if len(moves) == 1 or rng.random() > MISTAKE_CHANCE:
        return shed(view, moves)
    return DRAW_DECK if DRAW_DECK in moves else max(move for move in moves if len(move.cards) == 1)


def medium(view: View, moves: Sequence[Move], rng: Random) -> Move:
    """Follows the tips, and declares on less than two points for each card of the shortest rival hand."""
    if DECLARE in moves and total(view.hand) < 2 * view.hand_sizes[shortest_rival(view)]:
        return DECLARE
    return shed(view, moves)


def shortest_rival(view: View) -> int:
    rivals = (seat for seat in view.public.dealt_in if seat != view.seat)
    return min(rivals, key=lambda seat: view.hand_sizes[seat])


def declaring_at(most: int, view: View, moves: Sequence[Move], rng: Random) -> Move:
    return DECLARE if DECLARE in moves and total(view.hand) <= most else shed(view, moves)


def shed(view: View, moves: Sequence[Move]) -> Move:
    """Take a discard that pairs or is low, and throw as many points as possible.

    This is the baselines' play, so it must never change.
    """
    if len(moves) == 1:
        return moves[0]
    if view.public.has_drawn:
        return max(moves, key=lambda move: (total(move.cards), move.cards[0].rank))
    offered, held = view.public.pile[-1].rank, [card.rank for card in view.hand]
    useful = offered in held if offered > LOW_RANK else offered < max(held)
    return DRAW_DISCARD if useful else DRAW_DECK
