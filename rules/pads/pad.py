"""What every game's score pad has. The sheet is kept in the query string, and the engine adds it up.

`static/js/pad-sums.js` does the same in the browser, with the numbers and wordings of `Pad.for_script`.
`tests/browser/test_pad_sums.py` holds the two to the same answers.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from play import words
from play.catalog import Option
from play.common.forms import read_choice, spelled
from play.common.refused import Refused
from play.engine.game import Options
from play.rooms.drawing.questions import Question, ask
from play.words import Wording, _
from play.words.joining import AND, COMMA, FULL_STOP, NEXT_SENTENCE, joined

# A full sheet must fit in an address. Django reads 1,000 fields of one, and proxies take about 8,000 bytes.
MOST_LINES = 100
BOX = re.compile(r"name[0-9]|r([1-9][0-9]{0,3})(?:p([0-9])|d)")  # a name, a line's score, or its declarer

WORDINGS = {
    "unnamed": Wording("No. %(number)d"),
    "name_label": Wording("Name of player %(number)d"),
    "not_a_number": Wording("%(name)s’s box needs a whole number, up to %(most)d."),
    "too_many": Wording("%(name)s can’t have %(points)d. The most that anyone can have is %(most)d."),
    "unfinished": Wording("Fill in every box here, and the lines below will be counted."),
    "after_the_end": Wording("The match was already over, so this is not counted."),
    "more_players": Wording("Scores for more players are kept. Choose more players to see them."),
    "full": Wording("A sheet holds %(most)d lines, and no more are counted. Start a new sheet to go on."),
    "no_house_rules": Wording("House rules"),
    "house_rules": Wording("House rules: %(rules)s"),
    "and": AND,
    "comma": COMMA,
    "full_stop": FULL_STOP,
    "next_sentence": NEXT_SENTENCE,
}


class Cell(NamedTuple):
    name: str
    typed: str
    player: str
    running: str = ""
    out: bool = False
    label: str = ""  # for screen readers


@dataclass
class Line:
    number: int
    cells: list[Cell]
    declarer: str = ""  # the one player whom a line may name: who declared, or took the red fives
    note: str = ""
    wrong: bool = False
    heading: str = ""
    candidates: dict[str, str] = field(default_factory=dict)  # the names to choose a declarer from, by seat

    def numbers(self, most: int) -> dict[int, int] | None:
        """By seat, once every box is filled in."""
        playing = {seat: cell for seat, cell in enumerate(self.cells) if not cell.out}
        numbers = {}
        for seat, cell in playing.items():
            if not (text := unicodedata.normalize("NFKC", cell.typed).strip()):
                continue
            if not (text.isdecimal() and len(text) <= 9):
                raise Refused(WORDINGS["not_a_number"](name=cell.player, most=most))
            if int(text) > most:
                raise Refused(WORDINGS["too_many"](name=cell.player, points=int(text), most=most))
            numbers[seat] = int(text)
        return numbers if len(numbers) == len(playing) else None

    def show(self, running: Mapping[int, object]) -> None:
        self.cells = [
            cell._replace(running=str(running.get(seat, ""))) for seat, cell in enumerate(self.cells)
        ]


@dataclass
class Pad:
    query: Mapping[str, str]
    players: range
    questions: list[Question] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    rules: Mapping[str, object] = field(default_factory=dict)  # the engine's numbers, for the game's script
    wordings: Mapping[str, Wording] = field(default_factory=dict)  # the game's own, with a line's labels
    over: bool = False
    note: str = ""
    declarers_shown: bool = True  # if not, earlier choices are kept in hidden fields
    house_rules: dict[str, dict[str, str]] = field(default_factory=dict)  # what each unusual choice is called
    longest_name = 60  # characters that a name's box takes, and that notes repeat

    def __post_init__(self) -> None:
        self.wordings = {**WORDINGS, **self.wordings}
        self.written = {name: text for name, text in self.query.items() if text and BOX.fullmatch(name)}
        size = int(self.choose("players", _("Players"), {size: str(size) for size in self.players}))
        self.typed_names = [self.written.get(f"name{seat}", "") for seat in range(size)]
        self.names = tuple(map(self.name, range(size)))

    def say(self, key: str, **values: str | int) -> str:
        return self.wordings[key](**values)

    def name(self, seat: int) -> str:
        typed = self.written.get(f"name{seat}", "")
        return typed.strip()[: self.longest_name] or self.say("unnamed", number=seat + 1)

    def choose(self, name: str, label: str, choices: Mapping[str | int, str], hint: str = "") -> str | int:
        chosen = next(iter(choices))
        with suppress(Refused):
            chosen = read_choice(self.query, name, spelled(choices), chosen)
        self.questions.append(ask(name, label, choices, chosen, hint))
        return chosen

    def choose_house_rules(self, rules: Mapping[str, Option], *names: str) -> Options:
        chosen = {}
        for name in names:
            rule = rules[name]
            chosen[name] = self.choose(name, rule.label, rule.choices, rule.hint)
            _usual, *others = rule.choices
            self.house_rules[name] = {
                str(value): words.translate(rule.label if value == "on" else rule.choices[value])
                for value in others
            }
        return chosen

    def answers(self) -> dict[str, str]:
        return {question.name: question.chosen.value for question in self.questions}

    def house_rules_label(self) -> str:
        answers = self.answers()
        chosen = [
            called[answers[name]] for name, called in self.house_rules.items() if answers[name] in called
        ]
        return self.say("house_rules", rules=joined(COMMA, chosen)) if chosen else self.say("no_house_rules")

    def declarer_label(self) -> str:
        return self.say("declarer_label")

    def read_line(self, number: int) -> Line:
        line = Line(
            number, [], self.written.get(f"r{number}d", ""), heading=self.say("heading", number=number)
        )
        for seat, player in enumerate(self.names):
            box, label = f"r{number}p{seat}", self.say("box_label", name=player, number=number)
            line.cells.append(Cell(box, self.written.get(box, ""), player, label=label))
        # A declarer stays chosen even when the sheet is cut to fewer players.
        line.candidates = {
            str(seat): self.name(seat)
            for seat in range(self.players[-1])
            if seat < len(self.names) or str(seat) == line.declarer
        }
        return line

    def fill(self, score: Callable[[Line], bool]) -> "Pad":
        """Scores line after line until one is unfinished or wrong. Lines written below that are kept."""
        boxes = [
            (int(box[1]), int(box[2] or 0)) for box in map(BOX.fullmatch, self.written) if box and box[1]
        ]
        last = max((number for number, seat in boxes if seat < len(self.names)), default=0)
        going = True
        while len(self.lines) < MOST_LINES and (going or len(self.lines) < last):
            self.lines.append(line := self.read_line(len(self.lines) + 1))
            if self.over:
                line.note = self.say("after_the_end")
            elif going:
                try:
                    going = score(line)
                except Refused as refusal:
                    line.note, line.wrong, going = str(refusal), True, False
                if not (going or line.note) and line.number < last:
                    line.note = self.say("unfinished")
        notes = []
        if any(seat >= len(self.names) for _number, seat in boxes):
            notes.append(self.say("more_players"))
        if going or last > MOST_LINES:
            notes.append(self.say("full", most=MOST_LINES))
        self.note = joined(NEXT_SENTENCE, notes)
        return self

    def name_boxes(self) -> list[Cell]:
        return [
            Cell(f"name{seat}", typed, self.names[seat], label=self.say("name_label", number=seat + 1))
            for seat, typed in enumerate(self.typed_names)
        ]

    def unseen(self) -> dict[str, str]:
        """What was written and has no box at present. The form carries it along."""
        seen = {cell.name for cell in self.name_boxes()}
        for line in self.lines:
            seen |= {f"r{line.number}d", *(cell.name for cell in line.cells)}
        return {name: text for name, text in self.written.items() if name not in seen}

    def for_script(self) -> dict[str, object]:
        """All that the browser needs to add up any sheet of this game. None of it depends on this sheet."""
        return {
            "box": BOX.pattern,
            "mostLines": MOST_LINES,
            "longestName": self.longest_name,
            "choices": {each.name: [choice.value for choice in each.choices] for each in self.questions},
            "houseRules": self.house_rules,
            "rules": self.rules,
            "wordings": {key: words.look_up(wording, {}) for key, wording in self.wordings.items()},
        }
