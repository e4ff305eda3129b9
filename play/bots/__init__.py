"""Bots. Each is a function of one seat's view, its legal moves and a seeded generator."""

from collections.abc import Callable, Sequence
from random import Random

from play.engine.game import Move, View

Bot = Callable[[View, Sequence[Move], Random], Move]
