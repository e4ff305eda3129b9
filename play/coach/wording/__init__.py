"""The sentences of hints and reviews. They are stored, so each is a fact: see `play.words.facts`."""

from collections.abc import Sequence

from play.words import Message, Wording
from play.words.facts import fact, plural_fact

# For each fact that says "you", the same about a named player.
ABOUT_ANOTHER: dict[Wording, Wording] = {}
SEAT = fact("seat", "Seat %(number)d")  # in place of a name
STRONGER_MOVE = fact("stronger-move", "A stronger move")  # the heading of a mistake that has no plain reason
HARD_TO_FIND = fact("hard-to-find", "A good move, and hard to find")
GIVES_AWAY = plural_fact(
    "gives-away", "That gives away about %(count)d point.", "That gives away about %(count)d points."
)

HOW_OFTEN = {
    0.0: fact("often.0", "hardly ever")(),
    0.05: fact("often.5", "about 1 time in 20")(),
    0.1: fact("often.10", "about 1 time in 10")(),
    0.14: fact("often.14", "about 1 time in 7")(),
    0.2: fact("often.20", "about 1 time in 5")(),
    0.25: fact("often.25", "about 1 time in 4")(),
    0.33: fact("often.33", "about 1 time in 3")(),
    0.4: fact("often.40", "about 2 times in 5")(),
    0.5: fact("often.50", "about half the time")(),
    0.6: fact("often.60", "about 3 times in 5")(),
    0.67: fact("often.67", "about 2 times in 3")(),
    0.75: fact("often.75", "about 3 times in 4")(),
    0.8: fact("often.80", "about 4 times in 5")(),
    0.9: fact("often.90", "about 9 times in 10")(),
    0.95: fact("often.95", "about 19 times in 20")(),
    1.0: fact("often.100", "nearly always")(),
}


def personal(to_the_player: Wording, about_another: Wording) -> Wording:
    """`about_another` has the same values, and `player` as well. Only the first is ever stored."""
    ABOUT_ANOTHER[to_the_player] = about_another
    return to_the_player


def with_names(message: Message, names: Sequence[str], player: str = "") -> Message:
    """In place of seats' numbers. For someone else to read, `player` is the name that replaces "you"."""

    def filled(value: str | int) -> str | int:
        if not isinstance(value, Message):
            return value
        if value.wording == SEAT:
            return names[int(value.values["number"])]
        return with_names(value, names, player)

    if message.wording is None:
        return message
    wording = ABOUT_ANOTHER.get(message.wording, message.wording) if player else message.wording
    return wording(**{name: filled(each) for name, each in message.values.items()}, player=player)


def gives_away(points: float) -> Message:
    return GIVES_AWAY(count=max(1, round(points)))


def how_often(chance: float) -> Message:
    return HOW_OFTEN[as_said(chance)]


def as_said(chance: float) -> float:
    """The nearest chance that there are words for."""
    return min(HOW_OFTEN, key=lambda rounded: abs(rounded - chance))
