"""Reading what players send: a game's setup, and a move."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from play.catalog import CATALOG, USUAL_LEVEL, GameType
from play.engine.game import Options
from play.tables.table import Refused, Setup

T = TypeVar("T")

TIMERS = {"20": 20, "60": 60, "off": None}
SWITCH = {"off": False, "on": True}
USUAL_TIMER = 20


class Choice(NamedTuple):
    value: str
    label: str
    chosen: bool


class Question(NamedTuple):
    """A row of radio buttons."""

    name: str
    label: str
    choices: tuple[Choice, ...]
    hint: str = ""

    @property
    def answer(self) -> str:
        return next(choice.label for choice in self.choices if choice.chosen)


def pick(data: Mapping[str, object], name: str, choices: Mapping[str, T], default: T) -> T:
    given = str(data.get(name, "")).strip().lower()
    if not given:
        return default
    if given not in choices:
        *others, last = choices
        raise Refused(f"“{name}” must be {', '.join(others)} or {last}.")
    return choices[given]


def spelled(values: Iterable[T]) -> dict[str, T]:
    return {str(value): value for value in values}


def usual_setup(entry: GameType, options: Options, size: int) -> Setup:
    return Setup(entry.slug, dict(options), size, USUAL_TIMER)


def room_setup(entry: GameType) -> Setup:
    return usual_setup(entry, entry.among_people, entry.engine.PLAYERS[-1])


def read_next_setup(data: Mapping[str, object], last: Setup) -> Setup:
    """A room's form may also change its game."""
    entry = pick(data, "game", CATALOG, last.entry)
    if entry is not last.entry:
        last = replace(room_setup(entry), timer=last.timer, party=last.party)
    return read_setup(data, last)


def read_setup(data: Mapping[str, object], usual: Setup) -> Setup:
    """Whatever the form leaves out stays as in `usual`."""
    engine = usual.entry.engine
    options = {
        name: pick(data, name, spelled(values), usual.options[name])
        for name, values in engine.OPTIONS.items()
    }
    size = pick(data, "seats", spelled(engine.PLAYERS), usual.size)
    timer, party = pick(data, "timer", TIMERS, usual.timer), pick(data, "party", SWITCH, usual.party)
    return Setup(usual.game, options, size, timer, party)


def read_level(data: Mapping[str, object], entry: GameType) -> str:
    return pick(data, "level", spelled(entry.bots), USUAL_LEVEL)


def ask(name: str, label: str, choices: Mapping[T, str], chosen: T, hint: str = "") -> Question:
    return Question(
        name, label, tuple(Choice(str(value), text, value == chosen) for value, text in choices.items()), hint
    )


def setup_questions(setup: Setup) -> Iterator[Question]:
    for name, option in setup.entry.options.items():
        yield ask(name, option.label, option.choices, setup.options[name], option.hint)
    if setup.entry.move_timer:
        timers = {name: f"{seconds} s" if seconds else "Off" for name, seconds in TIMERS.items()}
        yield ask("timer", "Time for a move", timers, str(setup.timer or "off"))


def game_question(setup: Setup) -> Question:
    return ask("game", "Game", {slug: entry.title for slug, entry in CATALOG.items()}, setup.game)


def party_question(setup: Setup) -> Question:
    hint = "The lowest scorer picks the next game, and deals if it is Chinese Ten." if setup.party else ""
    return ask("party", "Party scoring", {"off": "Off", "on": "On"}, "on" if setup.party else "off", hint)


def bot_questions(setup: Setup, level: str) -> Iterator[Question]:
    entry = setup.entry
    sizes = {size: str(size - 1) for size in entry.engine.PLAYERS if size > 1}
    yield ask("seats", "Bots", sizes, max(2, setup.size))
    yield ask("level", "Their level", {name: name.title() for name in entry.bots}, level)


def read_move(fields: Mapping[str, object]) -> tuple[str, str]:
    """The turn token and the move's text: the pressed button, then any ticked cards."""
    turn, cards = fields.get("turn", ""), fields.get("card", [])
    words = [fields.get("move", ""), *(cards if isinstance(cards, list) else [cards])]
    if not isinstance(turn, str) or not all(isinstance(word, str) for word in words):
        raise Refused("That move could not be read: its fields must be text.")
    return turn, " ".join(map(str, words))


# Answered and kept in the browser: see `static/js/settings.js`.
DISPLAY_QUESTIONS = (
    ask("theme", "Colours", {"auto": "As the device", "light": "Light", "dark": "Dark"}, "auto"),
    ask("pack", "Suits", {"two": "Red and black", "four": "Four colours"}, "two"),
    ask("sounds", "Sounds", {"off": "Off", "on": "On"}, "off"),
    ask(
        "keys",
        "Keyboard shortcuts",
        {"off": "Off", "on": "On"},
        "on",
        "A, 2 to 9, 0, J, Q and K pick a card, and Enter plays it. D draws from the deck, P takes from the "
        "pile, X declares, H asks for a hint, and R is Ready or Play again.",
    ),
)
