"""Advice in plain words, from what one seat may know."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from play.engine.game import Move


class Advice(NamedTuple):
    move: Move
    reason: str


Adviser = Callable[[Any, Sequence[Move], Random], Advice]
