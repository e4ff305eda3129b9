"""Stand-ins for released names that put English together from pieces."""

from collections.abc import Sequence

from play.engine.underten import Turn
from play.scenes.scene import PlayerNames
from play.scenes.underten import turn_news

HOW_MANY = {2: "two", 3: "three", 4: "four"}


def count(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


def win(names: PlayerNames, winners: Sequence[int], what: str) -> str:
    verb = "share" if len(winners) > 1 else "win" if winners[0] == names.viewer else "wins"
    return f"{names.list(winners)} {verb} {what}"


def told(turn: Turn) -> str:
    return turn_news(turn, "").strip(" .")
