"""The medium bot with one habit changed, to measure what a tip is worth."""

from collections.abc import Sequence
from random import Random

from play.bots.chinese_ten.simple import medium, takers
from play.engine.cards import ACE
from play.engine.chinese_ten import View, captures, partner
from play.engine.game import Move


def capturing_anything(view: View, moves: Sequence[Move], rng: Random) -> Move:
    choices = moves if view.public.undecided else capturing(view, moves)
    return rng.choice(choices) if choices else medium(view, moves, rng)


def putting_captures_off(view: View, moves: Sequence[Move], rng: Random) -> Move:
    """Lays a card that is worth nothing, while it has one, before it captures."""
    idle = [
        move for move in moves if move not in capturing(view, moves) and not view.public.worth(move.cards)
    ]
    return medium(view, moves if view.public.undecided else idle or moves, rng)


def counting_fives(view: View, moves: Sequence[Move], rng: Random) -> Move:
    """Lets a capture wait if nobody else can make it, while it has another to make."""
    if view.public.undecided:
        return medium(view, moves, rng)
    urgent = [
        move
        for move in capturing(view, moves)
        if takers(view, captures(move.cards[0], view.public.layout)[0][0])
    ]
    return medium(view, urgent or moves, rng)


def keeping_nines(view: View, moves: Sequence[Move], rng: Random) -> Move:
    """Spends no nine on less than a scoring ace while one is still unseen."""

    def wasted(move: Move) -> bool:
        card, worth = move.cards[0], view.public.worth
        prizes = sum(captures(card, view.public.layout), ())
        return card.rank == partner(ACE) and not worth(prizes) and worth(takers(view, card)) > 0

    return medium(view, moves if view.public.undecided else [m for m in moves if not wasted(m)] or moves, rng)


def capturing(view: View, moves: Sequence[Move]) -> list[Move]:
    return [move for move in moves if captures(move.cards[0], view.public.layout)]
