"""The medium bot with one habit changed, to measure what a tip is worth."""

from collections.abc import Sequence
from random import Random

from play.bots.underten.reading import Memory
from play.bots.underten.simple import LOW_RANK, medium
from play.engine.game import Move
from play.engine.underten import DRAW_DECK, DRAW_DISCARD, View, after, total

PAIRS_HELD_UNTIL = 6  # turn


def throwing_anything(view: View, moves: Sequence[Move], rng: Random) -> Move:
    """Still throws a set before a single card."""
    most = max(len(move.cards) for move in moves)
    return (
        rng.choice([move for move in moves if len(move.cards) == most]) if most else medium(view, moves, rng)
    )


def throwing_singly(view: View, moves: Sequence[Move], rng: Random) -> Move:
    return medium(view, [move for move in moves if len(move.cards) <= 1], rng)


def ignoring_matches(view: View, moves: Sequence[Move], rng: Random) -> Move:
    move = medium(view, moves, rng)
    return DRAW_DECK if move == DRAW_DISCARD and view.public.pile[-1].rank > LOW_RANK else move


def ignoring_low_cards(view: View, moves: Sequence[Move], rng: Random) -> Move:
    move = medium(view, moves, rng)
    return DRAW_DECK if move == DRAW_DISCARD and view.public.pile[-1].rank <= LOW_RANK else move


def holding_pairs(view: View, moves: Sequence[Move], rng: Random) -> Move:
    """Early in a round, keeps a pair in the hope of a third, if it has another high card to throw."""
    ranks = [card.rank for card in view.hand]
    others = [move for move in moves if total(move.cards) > LOW_RANK and ranks.count(move.cards[0].rank) != 2]
    return medium(view, others if others and view.public.lap <= PAIRS_HELD_UNTIL else moves, rng)


def watching_the_pile(view: View, moves: Sequence[Move], rng: Random) -> Move:
    """Keeps back a rank that the next player took and still holds, if it has another high card to throw."""
    if not view.public.has_drawn:
        return medium(view, moves, rng)
    wanted = {card.rank for card in Memory(view).known[after(view.public.mover, view.public.dealt_in)]}
    others = [move for move in moves if total(move.cards) > LOW_RANK and move.cards[0].rank not in wanted]
    return medium(view, others or moves, rng)
