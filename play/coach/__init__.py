"""Advice in plain words. A coach, like a bot, has one seat's view, and so judges only what could be known."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple, Protocol

from play.engine.game import Move


class Position(NamedTuple):
    view: Any
    moves: Sequence[Move]
    names: Sequence[str]
    rng: Random


class Advice(NamedTuple):
    move: Move
    reason: str


class Mistake(NamedTuple):
    cost: float  # about how many points
    lesson: str  # a heading, which slips of one kind share
    fault: str
    better: Advice


class Coach(Protocol):
    def advise(self, position: Position) -> Advice: ...

    def criticise(self, position: Position, made: Move) -> Mistake | None:
        """None unless another move was clearly better."""


HOW_OFTEN = {
    0.0: "hardly ever",
    0.05: "about 1 time in 20",
    0.1: "about 1 time in 10",
    0.2: "about 1 time in 5",
    0.25: "about 1 time in 4",
    0.33: "about 1 time in 3",
    0.5: "about half the time",
    0.67: "about 2 times in 3",
    0.8: "about 4 times in 5",
    1.0: "nearly always",
}


def how_often(chance: float) -> str:
    return HOW_OFTEN[min(HOW_OFTEN, key=lambda rounded: abs(rounded - chance))]


def count(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"
