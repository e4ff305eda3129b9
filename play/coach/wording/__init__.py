"""The sentences of hints and reviews. They are stored, so each is a fact: see `play.words.facts`."""

from play.words import Message
from play.words.facts import fact

HOW_OFTEN = {
    0.0: fact("often.0", "hardly ever")(),
    0.05: fact("often.5", "about 1 time in 20")(),
    0.1: fact("often.10", "about 1 time in 10")(),
    0.2: fact("often.20", "about 1 time in 5")(),
    0.25: fact("often.25", "about 1 time in 4")(),
    0.33: fact("often.33", "about 1 time in 3")(),
    0.5: fact("often.50", "about half the time")(),
    0.67: fact("often.67", "about 2 times in 3")(),
    0.8: fact("often.80", "about 4 times in 5")(),
    1.0: fact("often.100", "nearly always")(),
}


def how_often(chance: float) -> Message:
    return HOW_OFTEN[min(HOW_OFTEN, key=lambda rounded: abs(rounded - chance))]
